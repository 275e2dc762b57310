'use client';

import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { releasesApi, type Release } from '@/lib/contracts/releases';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { ReleaseCard } from './release-card';

const isGathering = ({ state }: Release): boolean => state === 'gathering';

function NewRelease({
  releases,
  casesToAdjudicate,
  readsToCome,
}: {
  releases: Release[];
  casesToAdjudicate: number;
  readsToCome: number;
}): ReactNode {
  const studyId = useStudy().id;
  const create = useAction(releasesApi.create);
  const number = (releases.at(0)?.number ?? 0) + 1;
  return (
    <form
      className={clsx(CARD_CLASS, 'grid gap-3')}
      onSubmit={(event) => {
        event.preventDefault();
        const { name, withUnreviewed } = fieldsOf(event.currentTarget);
        create.mutate({ studyId, name, withUnreviewed: Boolean(withUnreviewed) });
      }}
    >
      <p className="text-quiet">
        A release holds the items as review has left them, with every read and decision behind them. It never
        changes afterwards; to take in later work, make another.
      </p>
      {casesToAdjudicate > 0 && (
        <Notice tone="warn">
          <Link href={`/studies/${studyId}/adjudication`} className="underline">
            {count(casesToAdjudicate, 'case')} to adjudicate
          </Link>
          . The items in dispute would be left out.
        </Notice>
      )}
      {readsToCome > 0 && (
        <Notice tone="warn">
          {count(readsToCome, 'read')} still to come. The items that wait for them count as not reviewed.
        </Notice>
      )}
      <div className="flex flex-wrap items-end gap-4">
        <Field
          key={number}
          label="Name"
          name="name"
          defaultValue={`Version ${number}`}
          maxLength={200}
          required
        />
        <label className="flex h-9 flex-1 items-center gap-2">
          <input type="checkbox" name="withUnreviewed" className="accent-accent size-4" />
          Also include items that are not reviewed, marked as such
        </label>
        <Button type="submit" tone="primary" disabled={create.isPending || releases.some(isGathering)}>
          Freeze a release
        </Button>
      </div>
      <ErrorNotice error={create.error} />
    </form>
  );
}

export function ReleasesPage(): ReactNode {
  const query = useApi(
    releasesApi.list,
    { studyId: useStudy().id },
    { refetchInterval: ({ state }) => state.data?.releases.some(isGathering) && 700 },
  );
  return (
    <Section title="Releases">
      <Loaded query={query}>
        {(data) => (
          <>
            <NewRelease {...data} />
            {data.releases.map((release) => (
              <ReleaseCard key={release.id} release={release} />
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}

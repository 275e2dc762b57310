'use client';

import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { importsApi, type Import } from '@/lib/contracts/imports';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count, moment } from '../ui/wording';
import { PairForm } from './pair-form';

const isUnderWay = ({ state, registrationsPending }: Import): boolean =>
  state === 'queued' || state === 'running' || registrationsPending > 0;

function Outcome({ id, progress, result, error, registrationsPending }: Import): ReactNode {
  const cancel = useAction(importsApi.cancel);
  if (error) return <Notice tone="bad">{error} Nothing was imported.</Notice>;
  if (!result) {
    return (
      <div className="flex items-center gap-3">
        <span className="w-56 shrink-0">{progress?.stage ?? 'Waiting'}…</span>
        <ProgressBar label="Import" fraction={progress?.fraction ?? 0} />
        <Button small onClick={() => cancel.mutate({ importId: id })}>
          Cancel
        </Button>
        <ErrorNotice error={cancel.error} />
      </div>
    );
  }
  return (
    <>
      {result.cases.map(({ id, label, created, itemsAdded }) => (
        <p key={id} className="flex items-center gap-2">
          <Check aria-hidden className="text-good size-4" />
          {created
            ? `Imported as ${label}, with ${count(itemsAdded, 'item')}.`
            : `These scans are already ${label}. ${count(itemsAdded, 'item')} added.`}
          {registrationsPending > 0 && <span className="text-quiet">Registering the pair…</span>}
        </p>
      ))}
      {result.notes.length > 0 && <Notice tone="warn">{result.notes.join('\n')}</Notice>}
    </>
  );
}

export function ImportPage(): ReactNode {
  const { id: studyId } = useStudy();
  const query = useApi(
    importsApi.list,
    { studyId },
    { refetchInterval: ({ state }) => (state.data?.imports.some(isUnderWay) ? 700 : false) },
  );
  return (
    <>
      <Section title="Import a pair">
        <PairForm studyId={studyId} />
        <p className="text-quiet text-xs">
          Names, ids and UIDs in the files are not stored with the scans, and dates are shifted. Report text,
          series descriptions and anything burned into the pixels are kept as they are.
        </p>
      </Section>
      <Loaded query={query}>
        {({ imports }) =>
          imports.length > 0 && (
            <Section title="Recent imports">
              <ul className="grid gap-2">
                {imports.map((shown) => (
                  <li key={shown.id} className={clsx(CARD_CLASS, 'grid gap-2')}>
                    <span className="text-quiet text-xs">{moment(shown.createdAt)}</span>
                    <Outcome {...shown} />
                  </li>
                ))}
              </ul>
            </Section>
          )
        }
      </Loaded>
    </>
  );
}

'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { studiesApi } from '@/lib/contracts/studies';
import { ROLE_LABELS } from '@/lib/domain/study/roles';
import { useUser } from '../account/signed-in';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';

function NewStudy(): ReactNode {
  const router = useRouter();
  const create = useAction(studiesApi.create, ({ studyId }) => router.push(`/studies/${studyId}/import`));
  return (
    <Section title="New study">
      <form
        className={clsx(CARD_CLASS, 'grid max-w-xl gap-3')}
        onSubmit={(event) => {
          event.preventDefault();
          const { name, deltaMed } = fieldsOf(event.currentTarget);
          create.mutate({ name, deltaMed: deltaMed ? 'on' : 'off' });
        }}
      >
        <Field label="Study name" name="name" maxLength={200} required />
        <label className="flex gap-2">
          <input type="checkbox" name="deltaMed" className="accent-accent mt-0.5 size-4" />
          <span>
            Readers may run DeltaMed
            <span className="text-quiet block text-xs">
              Their ratings are then no longer unaided. Each showing is recorded.
            </span>
          </span>
        </label>
        <ErrorNotice error={create.error} />
        <Button type="submit" tone="primary" disabled={create.isPending} className="justify-self-start">
          Create study
        </Button>
      </form>
    </Section>
  );
}

export function StudiesPage(): ReactNode {
  const { isAdmin } = useUser();
  return (
    <PageFrame>
      <h1 className="text-xl font-semibold">Studies</h1>
      <Loaded query={useApi(studiesApi.list, {})}>
        {({ studies }) =>
          studies.length === 0 ? (
            <Empty>
              {isAdmin
                ? 'Create the first study below.'
                : "You are in no study. Ask a study's PI for an invitation link."}
            </Empty>
          ) : (
            <ul className="grid gap-2">
              {studies.map(({ id, name, roles, cases }) => (
                <li key={id}>
                  <Link
                    href={`/studies/${id}`}
                    className={clsx(CARD_CLASS, 'hover:border-accent flex items-center gap-2')}
                  >
                    <span className="written font-semibold">{name}</span>
                    {roles.map((role) => (
                      <Badge key={role}>{ROLE_LABELS[role]}</Badge>
                    ))}
                    <span className="text-quiet ml-auto shrink-0">{count(cases, 'case')}</span>
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdmin && <NewStudy />}
    </PageFrame>
  );
}

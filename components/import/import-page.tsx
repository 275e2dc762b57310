'use client';

import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { importsApi, type Import } from '@/lib/contracts/imports';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { moment } from '../ui/wording';
import { CohortForm } from './cohort-form';
import { CancelButton, ImportStatus, isUnderWay } from './import-status';
import { PairForm } from './pair-form';
import { WhatIsKept } from './what-is-kept';

const needsPerson = ({ state, resumable }: Import): boolean =>
  state === 'uploading' || state === 'preview' || resumable;

function Imports({
  title,
  studyId,
  imports,
}: {
  title: string;
  studyId: string;
  imports: Import[];
}): ReactNode {
  if (imports.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="grid gap-2">
        {imports.map((shown) => (
          <li key={shown.id} className={clsx(CARD_CLASS, 'grid gap-2')}>
            <span className="text-quiet text-xs">{moment(shown.createdAt)}</span>
            {shown.state === 'preview' ? (
              <div className="flex items-center gap-3">
                <p className="flex-1">A cohort is waiting for you to check it.</p>
                <Link href={`/studies/${studyId}/import/${shown.id}`} className={buttonClass('primary')}>
                  Open the preview
                </Link>
                <CancelButton importId={shown.id}>Discard</CancelButton>
              </div>
            ) : (
              <ImportStatus {...shown} />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ImportPage(): ReactNode {
  const { id: studyId } = useStudy();
  const { data, error } = useApi(
    importsApi.list,
    { studyId },
    { refetchInterval: ({ state }) => (state.data?.imports.some(isUnderWay) ? 700 : false) },
  );
  const imports = data?.imports ?? [];
  return (
    <>
      <ErrorNotice error={error} />
      <Imports title="Waiting for you" studyId={studyId} imports={imports.filter(needsPerson)} />
      <Section title="Import a cohort">
        <CohortForm studyId={studyId} />
      </Section>
      <Section title="Import a pair">
        <PairForm studyId={studyId} />
        <WhatIsKept />
      </Section>
      <Imports
        title="Recent imports"
        studyId={studyId}
        imports={imports.filter((shown) => !needsPerson(shown))}
      />
    </>
  );
}

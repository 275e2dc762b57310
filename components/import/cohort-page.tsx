'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { importsApi } from '@/lib/contracts/imports';
import { buttonClass } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ImportStatus, isUnderWay } from './import-status';
import { CohortPreview } from './preview/cohort-preview';

/** One cohort import, from its analysis through its preview to its result. */
export function CohortPage(): ReactNode {
  const { studyId, importId } = useParams<{ studyId: string; importId: string }>();
  const query = useApi(
    importsApi.get,
    { importId },
    { refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? 500 : false) },
  );
  return (
    <Loaded query={query}>
      {(shown) =>
        shown.state === 'preview' ? (
          <CohortPreview importId={importId} />
        ) : (
          <Section title="Cohort import">
            <div className={clsx(CARD_CLASS, 'grid gap-3')}>
              <ImportStatus {...shown} />
            </div>
            <div className="flex items-center gap-3">
              {shown.result && (
                <Link href={`/studies/${studyId}/patients`} className={buttonClass('primary')}>
                  See the patients
                </Link>
              )}
              <Link href={`/studies/${studyId}/import`} className={buttonClass()}>
                All imports
              </Link>
              {isUnderWay(shown) && (
                <span className="text-quiet text-xs">You can leave this page: the server goes on.</span>
              )}
            </div>
          </Section>
        )
      }
    </Loaded>
  );
}

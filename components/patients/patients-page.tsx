'use client';

import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { patientsApi, type CohortChecks } from '@/lib/contracts/patients';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { PatientTable } from './patient-table';
import { Splits } from './splits';
import { WithdrawDialog } from './withdraw-dialog';
import { Withdrawals } from './withdrawals';

function Leaks({ leaks, leakCount }: CohortChecks): ReactNode {
  if (leakCount === 0)
    return (
      <Notice>No patient is in two splits, and no scan&apos;s pixels are filed under two patients.</Notice>
    );
  const more =
    leakCount > leaks.length ? [`And ${(leakCount - leaks.length).toLocaleString('en')} more.`] : [];
  return (
    <Notice tone={leaks.some(({ splits }) => splits.length > 1) ? 'bad' : 'warn'}>
      <div tabIndex={0} className="max-h-48 overflow-y-auto">
        {[...leaks.map(({ message }) => message), ...more].join('\n')}
      </div>
      <p className="text-quiet mt-1 text-xs">Splits drawn here keep such patients together.</p>
    </Notice>
  );
}

export function PatientsPage(): ReactNode {
  const { id: studyId, isDemo } = useStudy();
  const query = useApi(patientsApi.checks, { studyId });
  const [leaving, setLeaving] = useState<string | null>(null);
  return (
    <>
      <Loaded query={query}>
        {(checks) =>
          checks.splits.length === 0 ? (
            <Empty>
              This study has no patients yet.
              {!isDemo && (
                <Link href={`/studies/${studyId}/import`} className={buttonClass('primary')}>
                  Import a cohort
                </Link>
              )}
            </Empty>
          ) : (
            <>
              {checks.flaggedReads > 0 && (
                <Notice tone="warn">
                  {count(checks.flaggedReads, 'read')} began before a scan of the case was corrected or added.
                  The table marks those cases.
                </Notice>
              )}
              <div className="grid gap-6 md:grid-cols-2">
                <Splits studyId={studyId} checks={checks} />
                <Section title="Leakage check">
                  <Leaks {...checks} />
                </Section>
              </div>
              <PatientTable studyId={studyId} exclusions={checks.exclusions} onWithdraw={setLeaving} />
            </>
          )
        }
      </Loaded>
      <Withdrawals studyId={studyId} />
      {leaving && <WithdrawDialog pseudonym={leaving} onClose={() => setLeaving(null)} />}
    </>
  );
}

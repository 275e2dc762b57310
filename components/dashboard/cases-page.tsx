'use client';

import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { CASES_PER_PAGE, resultsApi, type CaseSummary } from '@/lib/contracts/results';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Tick } from '../ui/controls';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { count, interval } from '../ui/wording';
import { Pager } from '../ui/pager';

const REGISTRATION: Record<CaseSummary['registration'], ReactNode> = {
  none: '—',
  pending: <span className="text-quiet">Running…</span>,
  good: 'Good',
  fair: <span className="text-warn">Fair</span>,
  poor: <span className="text-bad">Poor</span>,
};

export function CasesPage(): ReactNode {
  const { id: studyId } = useStudy();
  const [page, setPage] = useState(1);
  // Seeing who the patients are is recorded, and bars a PI from reading them later.
  const [sourceIds, setSourceIds] = useState<'shown' | 'hidden'>('hidden');
  const [isLive, setLive] = useState(true);
  const query = useApi(
    resultsApi.cases,
    { studyId, page, sourceIds },
    { placeholderData: keepPreviousData, refetchInterval: isLive && 5000 },
  );
  return (
    <Loaded query={query}>
      {({ cases, total }) => {
        if (total === 0) return <Empty>This study has no cases yet. Add a pair of scans under Import.</Empty>;
        const isShown = sourceIds === 'shown';
        const actions = (
          <div className="flex flex-wrap items-center gap-3">
            <Tick label="Keep up to date" value={isLive} onChange={setLive} />
            {cases[0]?.reads && (
              <Button small aria-pressed={isShown} onClick={() => setSourceIds(isShown ? 'hidden' : 'shown')}>
                Show ids at the source
              </Button>
            )}
            <Pager page={page} total={total} perPage={CASES_PER_PAGE} onPage={setPage} />
          </div>
        );
        return (
          <Section title={count(total, 'case')} action={actions}>
            <Table
              head={[
                'Case',
                'Pseudonym',
                ...(isShown ? ['Id at the source'] : []),
                'Scans',
                'Registration',
                'Items',
                'Submitted',
              ]}
            >
              {cases.map((shown) => (
                <tr key={shown.id}>
                  <th scope="row" className="font-medium whitespace-nowrap">
                    <Link
                      href={`/studies/${studyId}/cases/${shown.id}`}
                      prefetch={false}
                      className="text-accent hover:underline"
                    >
                      {shown.label}
                    </Link>{' '}
                    {shown.synthetic && <Badge warn>Synthetic</Badge>}
                  </th>
                  <td>{shown.patient}</td>
                  {isShown && <td className="written text-quiet">{shown.sourceId}</td>}
                  <td>{shown.scans === 2 ? interval(shown.intervalDays) : count(shown.scans, 'scan')}</td>
                  <td>{REGISTRATION[shown.registration]}</td>
                  <td>{shown.items}</td>
                  <td>{shown.reads ? `${shown.reads.submitted} of ${shown.reads.assigned}` : '—'}</td>
                </tr>
              ))}
            </Table>
          </Section>
        );
      }}
    </Loaded>
  );
}

'use client';

import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { CASES_PER_PAGE, resultsApi, type CaseSummary } from '@/lib/contracts/results';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { count, interval } from '../ui/wording';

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
  const query = useApi(
    resultsApi.cases,
    { studyId, page },
    { placeholderData: keepPreviousData, refetchInterval: 5000 },
  );
  return (
    <Loaded query={query}>
      {({ cases, total }) => {
        if (total === 0) return <Empty>This study has no cases yet. Add a pair of scans under Import.</Empty>;
        const pages = Math.ceil(total / CASES_PER_PAGE);
        const pager = pages > 1 && (
          <div className="flex items-center gap-2">
            <Button small disabled={page === 1} onClick={() => setPage(page - 1)}>
              Previous
            </Button>
            Page {page} of {pages}
            <Button small disabled={page === pages} onClick={() => setPage(page + 1)}>
              Next
            </Button>
          </div>
        );
        return (
          <Section title={count(total, 'case')} action={pager}>
            <Table
              head={['Case', 'Pseudonym', 'Id at the source', 'Scans', 'Registration', 'Items', 'Submitted']}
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
                  <td className="written text-quiet">{shown.sourceId}</td>
                  <td>{interval(shown.intervalDays)}</td>
                  <td>{REGISTRATION[shown.registration]}</td>
                  <td>{shown.items}</td>
                  <td>
                    {shown.submitted} of {shown.assigned}
                  </td>
                </tr>
              ))}
            </Table>
          </Section>
        );
      }}
    </Loaded>
  );
}

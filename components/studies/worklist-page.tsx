'use client';

import Link from 'next/link';
import { useEffect, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { readingApi } from '@/lib/contracts/reading';
import { buttonClass } from '../ui/button';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ReadStateTag } from '../ui/read-state';
import { interval, moment } from '../ui/wording';
import { useStudy } from './study-layout';

export function WorklistPage(): ReactNode {
  const study = useStudy();
  const query = useApi(readingApi.worklist, { studyId: study.id });
  const { refetch } = query;
  useEffect(() => void refetch({ cancelRefetch: false }), [refetch, study.cases]);
  return (
    <Loaded query={query}>
      {({ assignments }) => {
        if (assignments.length === 0) {
          return (
            <Empty>
              {study.casesComing
                ? 'The first case is on its way.'
                : 'No case is assigned to you yet. Cases appear here as the PI imports them.'}
            </Empty>
          );
        }
        const open = assignments.filter(({ state }) => state !== 'submitted');
        const next = open.find(({ state }) => state === 'started') ?? open.at(0);
        const action = next ? (
          <Link href={`/read/${next.id}`} className={buttonClass('primary')}>
            {next.state === 'started' ? 'Continue reading' : 'Start reading'}
          </Link>
        ) : (
          <p className="text-good">You have read every case.</p>
        );
        return (
          <Section
            title={`${assignments.length - open.length} of ${assignments.length} submitted`}
            action={action}
          >
            <Table head={['Case', 'Scans', 'State', 'Last saved']}>
              {assignments.map(({ id, label, state, intervalDays, savedAt }) => (
                <tr key={id}>
                  <th scope="row">
                    <Link
                      href={`/read/${id}`}
                      prefetch={false}
                      className="text-accent font-medium hover:underline"
                    >
                      {label}
                    </Link>
                  </th>
                  <td>{interval(intervalDays)}</td>
                  <td>
                    <ReadStateTag state={state} />
                  </td>
                  <td className="text-quiet">{moment(savedAt)}</td>
                </tr>
              ))}
            </Table>
          </Section>
        );
      }}
    </Loaded>
  );
}

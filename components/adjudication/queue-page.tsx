'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { adjudicationApi, QUEUE_PARTS, type QueuedCase, type QueuePart } from '@/lib/contracts/adjudication';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';

const PART_TEXTS: Record<QueuePart, { name: string; empty: string }> = {
  open: {
    name: 'To decide',
    empty:
      'Nothing to decide. A case comes here when all its reads are in and they differ, or a question is escalated.',
  },
  decided: { name: 'Decided', empty: 'No case has been adjudicated yet.' },
  agreed: { name: 'Agreed', empty: 'No case has all its reads in and agreeing yet.' },
};

export function QueuePage(): ReactNode {
  const { id: studyId, roles } = useStudy();
  const isAdjudicator = roles.includes('adjudicator');
  const [part, setPart] = useState<QueuePart>('open');
  const query = useInfiniteQuery({
    queryKey: [adjudicationApi.queue.path, { studyId, part }],
    initialPageParam: 0,
    queryFn: ({ pageParam: after, signal }) => call(adjudicationApi.queue, { studyId, part, after }, signal),
    getNextPageParam: ({ next }) => next ?? undefined,
    placeholderData: keepPreviousData,
  });
  const hrefOf = ({ caseId }: QueuedCase): string => `/adjudicate/${studyId}/${caseId}`;
  const cases = query.data?.pages.flatMap((page) => page.cases) ?? [];
  const first = isAdjudicator && part === 'open' && cases.find(({ isOwn }) => !isOwn);
  return (
    <Section
      title="Adjudication"
      action={
        first && (
          <Link href={hrefOf(first)} className={buttonClass('primary')}>
            Start adjudicating
          </Link>
        )
      }
    >
      <Loaded query={query}>
        {({ pages: [{ totals, adjudicators }] }) => (
          <>
            {!isAdjudicator && (
              <Notice tone={adjudicators === 0 && totals.open > 0 ? 'warn' : 'info'}>
                {adjudicators === 0
                  ? 'This study has no adjudicator yet. '
                  : 'Only an adjudicator opens these. '}
                Under{' '}
                <Link href={`/studies/${studyId}/people`} className="text-accent underline">
                  People
                </Link>
                , invite one or tick Adjudicator beside a name.
              </Notice>
            )}
            <div role="group" aria-label="Cases" className="flex gap-2">
              {QUEUE_PARTS.map((each) => (
                <Button small key={each} aria-pressed={part === each} onClick={() => setPart(each)}>
                  {PART_TEXTS[each].name} {totals[each].toLocaleString('en')}
                </Button>
              ))}
            </div>
            {cases.length === 0 ? (
              <Empty>{PART_TEXTS[part].empty}</Empty>
            ) : (
              <Table head={['Case', 'Items in dispute', 'Escalated', 'Decided', 'Agreed']}>
                {cases.map((each) => (
                  <tr key={each.caseId}>
                    <th scope="row" className="font-medium">
                      {isAdjudicator && !each.isOwn ? (
                        <Link href={hrefOf(each)} prefetch={false} className="text-accent hover:underline">
                          Case {each.caseNumber}
                        </Link>
                      ) : (
                        `Case ${each.caseNumber}`
                      )}{' '}
                      {each.isOwn && <Badge>You read it: for another adjudicator</Badge>}
                    </th>
                    {[each.disputed, each.escalated, each.decided, each.agreed].map((items, column) => (
                      <td key={column}>{items || <span className="text-quiet">—</span>}</td>
                    ))}
                  </tr>
                ))}
              </Table>
            )}
            {query.hasNextPage && (
              <Button disabled={query.isFetching} onClick={() => void query.fetchNextPage()}>
                More cases
              </Button>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

'use client';

import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { SCHEDULE_PAGE, setupApi, type ReaderLoad } from '@/lib/contracts/setup';
import { Pager } from '../ui/pager';
import { useStudy } from '../studies/study-layout';
import { Choices } from '../ui/choices';
import { INPUT_CLASS } from '../ui/field';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { duration, SCHEDULE_HEAD, ScheduledRow } from './scheduled-row';

interface Filter {
  readerId?: string;
  only?: 'flagged' | 'checks';
  page: number;
}

const SELECTIONS: { value: Filter['only']; label: string }[] = [
  { value: undefined, label: 'All' },
  { value: 'checks', label: 'Checks' },
  { value: 'flagged', label: 'Flagged or skipped' },
];

function Loads({ readers }: { readers: ReaderLoad[] }): ReactNode {
  return (
    <Table head={['Reader', 'Main cases', 'Checks', 'Submitted', 'Flagged', 'Skipped', 'Active time']}>
      {readers.map(({ id, name, hasLeft, main, assigned, submitted, flagged, skipped, activeSeconds }) => (
        <tr key={id} className="tabular-nums">
          <th scope="row" className="written font-medium">
            {name} {hasLeft && <Badge>Has left</Badge>}
          </th>
          <td>{main}</td>
          <td>{assigned - main}</td>
          <td>
            {submitted} of {assigned}
          </td>
          <td>{flagged}</td>
          <td>{skipped}</td>
          <td>{duration(activeSeconds)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function SchedulePage(): ReactNode {
  const [filter, setFilter] = useState<Filter>({ page: 1 });
  const query = useApi(
    setupApi.schedule,
    { studyId: useStudy().id, ...filter },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  return (
    <Loaded query={query}>
      {({ readers, unassigned, isPool, reads, total }) => (
        <>
          {unassigned > 0 && (
            <Notice tone={isPool ? 'info' : 'warn'}>
              {isPool
                ? `Still in the pool: ${count(unassigned, 'read')}.`
                : `No reader is free for ${count(unassigned, 'read')}. Invite another under People, and they get these at once.`}
            </Notice>
          )}
          {readers.length === 0 ? (
            <Empty>Nobody has a case yet. Import cases, and invite readers under People.</Empty>
          ) : (
            <>
              <Section title="Readers">
                <Loads readers={readers} />
              </Section>
              <Section
                title={count(total, 'read')}
                action={
                  <div className="flex items-center gap-3">
                    <Choices
                      label="Show"
                      choices={SELECTIONS}
                      value={filter.only}
                      onChoose={(only) => setFilter({ ...filter, only, page: 1 })}
                    />
                    <select
                      aria-label="Reader"
                      className={`${INPUT_CLASS} max-w-64`}
                      value={filter.readerId ?? ''}
                      onChange={({ target }) =>
                        setFilter({ ...filter, readerId: target.value || undefined, page: 1 })
                      }
                    >
                      <option value="">All readers, by case</option>
                      {readers.map(({ id, name }) => (
                        <option key={id} value={id}>
                          {name}, in order
                        </option>
                      ))}
                    </select>
                  </div>
                }
              >
                {reads.length > 0 && (
                  <Table head={SCHEDULE_HEAD}>
                    {reads.map((read) => (
                      <ScheduledRow key={read.id} read={read} />
                    ))}
                  </Table>
                )}
                <Pager
                  page={filter.page}
                  total={total}
                  perPage={SCHEDULE_PAGE}
                  onPage={(page) => setFilter({ ...filter, page })}
                />
              </Section>
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { useSettled } from '@/lib/client/use-settled';
import { auditApi, type AuditEntry } from '@/lib/contracts/audit';
import { requestFor } from '@/lib/contracts/endpoint';
import { actionLabel } from '@/lib/domain/study/audit-actions';
import { Button, buttonClass } from '../ui/button';
import { Field } from '../ui/field';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';

/** The start of a day where the user is, or of a later one. Undefined for no date, or one still being typed. */
function midnight(day: string, daysLater: number): string | undefined {
  if (!/^[12]\d{3}-/.test(day)) return undefined;
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toISOString();
}

function Entry({ entry }: { entry: AuditEntry }): ReactNode {
  const detail = Object.entries(entry.detail ?? {})
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${Array.isArray(value) ? value.join(', ') || 'none' : String(value)}`);
  return (
    <tr className="align-top">
      <td className="text-quiet whitespace-nowrap">
        <time dateTime={entry.at}>
          {new Date(entry.at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}
        </time>
      </td>
      <td className="written">{entry.actor ?? <span className="text-quiet">The server</span>}</td>
      <td>{actionLabel(entry.action)}</td>
      <td className="written">{entry.subject}</td>
      <td className="text-quiet written max-w-sm text-xs">{detail.join(' · ')}</td>
    </tr>
  );
}

/** Without a study, the installation's own trail. */
export function AuditTrail({ studyId }: { studyId: string | null }): ReactNode {
  const [typed, setTyped] = useState('');
  const [days, setDays] = useState({ from: '', to: '' });
  const filter = { search: useSettled(typed), from: midnight(days.from, 0), to: midnight(days.to, 1) };
  const query = useInfiniteQuery({
    queryKey: ['audit', studyId, filter],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: before, signal }) =>
      studyId
        ? call(auditApi.ofStudy, { ...filter, studyId, before }, signal)
        : call(auditApi.ofInstallation, { ...filter, before }, signal),
    getNextPageParam: ({ next }) => next ?? undefined,
    placeholderData: keepPreviousData,
  });
  const csv = studyId
    ? requestFor(auditApi.exportStudy, { ...filter, studyId })
    : requestFor(auditApi.exportInstallation, filter);
  return (
    <Section
      title="Audit trail"
      action={
        query.data && (
          <a href={csv.url} download className={buttonClass()}>
            <Download aria-hidden />
            Export CSV
          </a>
        )
      }
    >
      <div className="grid grid-cols-[1fr_auto_auto] gap-3">
        <Field
          label="Search"
          type="search"
          placeholder="A name, an action, or “case 12”"
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Field
          label="From"
          type="date"
          value={days.from}
          onChange={({ target }) => setDays({ ...days, from: target.value })}
        />
        <Field
          label="To"
          type="date"
          value={days.to}
          onChange={({ target }) => setDays({ ...days, to: target.value })}
        />
      </div>
      <Loaded query={query}>
        {({ pages }) =>
          pages[0].entries.length === 0 ? (
            <Empty>No entry matches. Try fewer words or other dates.</Empty>
          ) : (
            <>
              <Table head={['When', 'Who', 'What', 'Concerning', 'Detail']}>
                {pages.flatMap(({ entries }) =>
                  entries.map((entry) => <Entry key={entry.id} entry={entry} />),
                )}
              </Table>
              <ErrorNotice error={query.error} />
              {query.hasNextPage && (
                <Button disabled={query.isFetching} onClick={() => void query.fetchNextPage()}>
                  Older entries
                </Button>
              )}
            </>
          )
        }
      </Loaded>
      <p className="text-quiet text-xs">
        Entries can only be added. The export holds all that match, with times in UTC.
      </p>
    </Section>
  );
}

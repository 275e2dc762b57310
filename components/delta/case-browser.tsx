import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { CASE_FILTERS, deltaApi, type CaseFilter } from '@/lib/contracts/delta';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { fieldsOf, INPUT_CLASS } from '../ui/field';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { CaseTrace } from './case-trace';
import { CrossCheckTable } from './cross-check-table';

const FILTER_LABELS: Record<CaseFilter, string> = {
  all: 'All',
  written: 'With a report',
  unwritten: 'Without one',
  flagged: 'Flagged by the cross-check',
};

export function CaseBrowser(): ReactNode {
  const [view, setView] = useState<{ filter: CaseFilter; page?: number; number?: number }>({ filter: 'all' });
  const { filter } = view;
  const query = useApi(
    deltaApi.case,
    { studyId: useStudy().id, ...view },
    { placeholderData: keepPreviousData },
  );
  const { page = 1, total = 0, case: shown } = query.data ?? {};
  const controls = query.data && (
    <div className="flex flex-wrap items-center justify-end gap-1">
      {CASE_FILTERS.map((one) => (
        <Button key={one} small aria-pressed={one === filter} onClick={() => setView({ filter: one })}>
          {FILTER_LABELS[one]}
        </Button>
      ))}
      <form
        className="mx-2"
        onSubmit={(event) => {
          event.preventDefault();
          setView({ filter, number: Number(fieldsOf(event.currentTarget).number) });
        }}
      >
        <input
          name="number"
          type="number"
          min={1}
          max={1_000_000}
          required
          aria-label="Go to case"
          placeholder="Go to case"
          className={`${INPUT_CLASS} h-7 w-28 text-xs`}
        />
      </form>
      <Button small disabled={page <= 1} onClick={() => setView({ filter, page: page - 1 })}>
        Previous
      </Button>
      <span className="text-quiet px-1 text-xs tabular-nums">
        {Math.min(page, total)} of {total.toLocaleString('en')}
      </span>
      <Button small disabled={page >= total} onClick={() => setView({ filter, page: page + 1 })}>
        Next
      </Button>
    </div>
  );
  return (
    <Section title={shown ? `Case ${shown.number}` : 'Cases'} action={controls}>
      <Loaded query={query}>
        {({ case: built }) =>
          built ? (
            <>
              <CaseTrace
                key={`${built.id} ${JSON.stringify([built.report?.text, built.events?.list])}`}
                built={built}
              />
              {built.crossCheck && <CrossCheckTable check={built.crossCheck} />}
            </>
          ) : (
            <Empty>There is no such case.</Empty>
          )
        }
      </Loaded>
    </Section>
  );
}

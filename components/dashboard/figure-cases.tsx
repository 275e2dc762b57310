import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { CASES_PER_PAGE, resultsApi, type FigureAddress } from '@/lib/contracts/results';
import type { ResultTable } from '@/lib/domain/results/result-table';
import { useStudy } from '../studies/study-layout';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { count } from '../ui/wording';
import { Pager } from '../ui/pager';
import { useAddress } from './use-address';

function CaseList({ figure }: { figure: FigureAddress }): ReactNode {
  const { id: studyId } = useStudy();
  const [page, setPage] = useState(1);
  const input = { studyId, ...useAddress().query, ...figure, page };
  return (
    <Loaded query={useApi(resultsApi.figureCases, input, { placeholderData: keepPreviousData })}>
      {({ cases, total }) => (
        <>
          <div className="flex items-center justify-between gap-3">
            <p className="text-quiet">{count(total, 'case')}</p>
            <Pager page={page} total={total} perPage={CASES_PER_PAGE} onPage={setPage} />
          </div>
          <ul aria-label="Cases" className="divide-line grid divide-y">
            {cases.map(({ id, label, notable, lines }) => (
              <li key={id} className="grid gap-0.5 py-2">
                <span>
                  <Link
                    href={`/studies/${studyId}/cases/${id}`}
                    prefetch={false}
                    className="text-accent font-medium hover:underline"
                  >
                    {label}
                  </Link>{' '}
                  {notable && <Badge warn>Worth a look</Badge>}
                </span>
                <span className="written text-quiet text-xs">{lines.join('\n')}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

/** The cases behind the figure that the address names. */
export function FigureCases({ tables }: { tables: ResultTable[] }): ReactNode {
  const { values, change } = useAddress();
  const table = tables.find(({ id }) => id === values.table);
  const row = table?.rows.find(({ key }) => key === values.row);
  const place = table?.columns.findIndex(({ key }) => key === values.column) ?? -1;
  if (!table || !row || place < 0) return null;
  const [column, { text, detail, note }] = [table.columns[place], row.cells[place]];
  return (
    <Dialog open title={table.title} onClose={() => change({ table: '', row: '', column: '' })}>
      <p className="written">
        {row.label} · {column.label}: <strong>{text}</strong> {detail && `(${detail})`}
        {note && <span className="text-quiet block text-xs">{note}</span>}
      </p>
      <CaseList figure={{ table: table.id as FigureAddress['table'], row: row.key, column: column.key }} />
    </Dialog>
  );
}

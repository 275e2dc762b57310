import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { STATISTIC_LABELS } from '@/lib/domain/agreement/statistic';
import type { Cell, ResultTable } from '@/lib/domain/results/result-table';
import { Table } from '../ui/layout';
import { ProgressBar } from '../ui/progress-bar';

export interface TableProps {
  table: ResultTable;
  /** Asks for the cases behind a cell. */
  onOpen?(row: number, column: number): void;
}

function Figure({ cell }: { cell: Cell }): ReactNode {
  const { text, detail, statistic, warn, value, note } = cell;
  const isUndefined = value === undefined && note !== undefined;
  return (
    <>
      <span
        className={clsx(
          warn ? 'text-warn' : isUndefined && 'text-quiet',
          cell.hasCases && 'group-hover:underline',
        )}
      >
        {warn && (
          <TriangleAlert aria-label="Look at this" className="mr-1 inline size-3.5 align-[-0.125em]" />
        )}
        {text}
      </span>
      {statistic && <span className="text-quiet ml-1.5 text-xs">{STATISTIC_LABELS[statistic]}</span>}
      {detail && <span className="text-quiet block text-xs">{detail}</span>}
    </>
  );
}

export function TableView({ table, onOpen }: TableProps): ReactNode {
  return (
    <Table head={[table.rowHeading, ...table.columns.map(({ label }) => label)]}>
      {table.rows.map(({ key, label, cells }, row) => (
        <tr key={key} className="break-inside-avoid align-top">
          <th
            scope="row"
            className={clsx('written min-w-28', key === 'all' ? 'font-semibold' : 'font-normal')}
          >
            {label}
          </th>
          {cells.map((cell, column) => (
            <td
              key={table.columns[column].key}
              title={
                [cell.n !== undefined && `n = ${cell.n}.`, cell.note].filter(Boolean).join(' ') || undefined
              }
              className="whitespace-nowrap tabular-nums"
            >
              {cell.hasCases && onOpen ? (
                <button
                  type="button"
                  className="group hover:text-accent min-w-6 text-left"
                  onClick={() => onOpen(row, column)}
                >
                  <Figure cell={cell} />
                </button>
              ) : (
                <Figure cell={cell} />
              )}
              {table.id === 'progress' && column === 0 && (
                <ProgressBar label={`Progress of ${label}`} fraction={(cell.value ?? 0) / (cell.n ?? 1)} />
              )}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

import { useState, type ReactNode } from 'react';
import type { CohortOptions, TableReport } from '@/lib/contracts/cohort';
import { FIELD_LABELS, FIELDS, type Field } from '@/lib/domain/cohort/table-fields';
import { Button } from '../../ui/button';
import { INPUT_CLASS } from '../../ui/field';
import { Table } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { count } from '../../ui/wording';
import { FOLD_CLASS } from './set-aside';

const ROLES: Record<TableReport['role'], string> = {
  text: 'reports, events, questions or notes',
  metadata: "CT-RATE's spacing, rescale and dates",
  labels: 'labels',
  scans: 'patients, dates, pairs or splits',
  notChest: 'scans that are no chest',
  unused: 'not used',
};
/** A cell this long is prose, which an import would be wrong to drop unasked. */
const PROSE_LENGTH = 40;

interface TableCardProps {
  table: TableReport;
  options: CohortOptions;
  onChange(changes: Partial<CohortOptions>): void;
}

export function TableCard({ table, options, onChange }: TableCardProps): ReactNode {
  const { name, role, rows, unusedRows, columns, problem, notes } = table;
  const [mapping, setMapping] = useState<Record<string, Field | null>>({});
  const isSkipped = options.skippedTables.includes(name);
  const others = options.skippedTables.filter((skipped) => skipped !== name);
  const dropsProse =
    role === 'scans' && columns.some(({ field, sample }) => !field && sample.length > PROSE_LENGTH);
  const isUnclear = !isSkipped && (role === 'unused' || dropsProse);
  return (
    <details open={problem !== null || isUnclear} aria-label={name} className={FOLD_CLASS}>
      <summary className="written">
        <span className="font-medium">{name}</span>
        <span className="text-quiet">
          {' '}
          · {isSkipped ? 'left out' : `${count(rows, 'row')} · ${problem ? 'has a fault' : ROLES[role]}`}
        </span>
        {unusedRows > 0 && (
          <span className="text-warn"> · {count(unusedRows, 'row')} about absent patients or scans</span>
        )}
      </summary>
      <div className="my-2 grid gap-2">
        {problem && <Notice tone="bad">{problem}</Notice>}
        {!problem && isUnclear && (
          <Notice tone="warn">The names of its columns do not say what they hold. Choose below.</Notice>
        )}
        {notes.length > 0 && <Notice>{notes.join('\n')}</Notice>}
        {columns.length > 0 && !isSkipped && (
          <Table head={['Column', 'First value', 'Holds']}>
            {columns.map((column) => (
              <tr key={column.name}>
                <th scope="row" className="written font-medium">
                  {column.name}
                </th>
                <td className="text-quiet written">{column.sample}</td>
                <td>
                  <select
                    aria-label={`What ${column.name} holds`}
                    className={INPUT_CLASS}
                    value={(Object.hasOwn(mapping, column.name) ? mapping[column.name] : column.field) ?? ''}
                    onChange={({ target }) =>
                      setMapping({
                        ...mapping,
                        [column.name]: FIELDS.find((field) => field === target.value) ?? null,
                      })
                    }
                  >
                    <option value="">
                      {role === 'metadata' || role === 'labels' ? `Read as ${role}` : 'Not used'}
                    </option>
                    {FIELDS.map((field) => (
                      <option key={field} value={field}>
                        {FIELD_LABELS[field]}
                      </option>
                    ))}
                  </select>
                </td>
              </tr>
            ))}
          </Table>
        )}
        <div className="flex gap-2">
          {Object.keys(mapping).length > 0 && (
            <Button
              tone="primary"
              onClick={() =>
                onChange({
                  mappings: { ...options.mappings, [name]: { ...options.mappings[name], ...mapping } },
                })
              }
            >
              Use these columns
            </Button>
          )}
          <Button onClick={() => onChange({ skippedTables: isSkipped ? others : [...others, name] })}>
            {isSkipped ? 'Use this table' : 'Leave this table out'}
          </Button>
        </div>
      </div>
    </details>
  );
}

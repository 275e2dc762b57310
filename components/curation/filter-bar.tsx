import type { ReactNode } from 'react';
import type { QuestionFilter, Scope } from '@/lib/contracts/curation';
import { FLAG_LABELS } from '@/lib/domain/curation/flags';
import { CURATION_STATUSES, type CurationStatus } from '@/lib/domain/curation/verdict';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { Button } from '../ui/button';
import { Field, INPUT_CLASS } from '../ui/field';
import { StatusTag } from './status-tag';

export type Counts = Record<CurationStatus, number>;
export const totalOf = (counts: Counts): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

function Select<Value extends string>(props: {
  label: string;
  value?: Value;
  options: Record<Value, string>;
  onChange(value?: Value): void;
}): ReactNode {
  const values = Object.keys(props.options) as Value[];
  return (
    <label className="grid content-start gap-1 font-medium">
      {props.label}
      <select
        className={`${INPUT_CLASS} h-[2.125rem] font-normal`}
        value={props.value ?? ''}
        onChange={({ target }) => props.onChange(values.find((value) => value === target.value))}
      >
        <option value="">All</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {props.options[value]}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FilterBar({
  filter,
  onChange,
}: {
  filter: QuestionFilter;
  onChange(changes: Partial<QuestionFilter>): void;
}): ReactNode {
  const { finebench, spatialvqa, tumorvqa } = ITEM_KIND_LABELS;
  return (
    <div role="search" className="grid grid-cols-[1fr_auto_auto_7rem] gap-3 [&_input]:min-w-0">
      <Field
        label="Search"
        type="search"
        placeholder="Words, or a “phrase”, in a question, answer or sentence"
        maxLength={200}
        spellCheck={false}
        value={filter.search}
        onChange={({ target }) => onChange({ search: target.value })}
      />
      <Select
        label="Flag"
        value={filter.flag}
        options={{ any: 'Any flag', ...FLAG_LABELS, none: 'No flag' }}
        onChange={(flag) => onChange({ flag })}
      />
      <Select
        label="Benchmark"
        value={filter.kind}
        options={{ finebench, spatialvqa, tumorvqa }}
        onChange={(kind) => onChange({ kind })}
      />
      <Field
        label="Case"
        inputMode="numeric"
        maxLength={9}
        value={filter.caseNumber ?? ''}
        onChange={({ target }) =>
          onChange({ caseNumber: Number(target.value.replace(/\D/g, '')) || undefined })
        }
      />
    </div>
  );
}

interface StatusFilterProps {
  scope: Scope;
  status?: CurationStatus;
  /** Null while they are being counted. */
  counts: Counts | null;
  onChange(status?: CurationStatus): void;
}

export function StatusFilter({ scope, status, counts, onChange }: StatusFilterProps): ReactNode {
  const figure = (n?: number): ReactNode => (
    <span className="text-ink tabular-nums">{n?.toLocaleString('en') ?? '…'}</span>
  );
  return (
    <div role="group" aria-label="Status" aria-busy={!counts} className="flex flex-wrap gap-2">
      <Button small aria-pressed={!status} onClick={() => onChange(undefined)}>
        All {figure(counts ? totalOf(counts) : undefined)}
      </Button>
      {CURATION_STATUSES.filter((each) => scope === 'study' || each !== 'disputed').map((each) => (
        <Button small key={each} aria-pressed={status === each} onClick={() => onChange(each)}>
          <StatusTag status={each} /> {figure(counts?.[each])}
        </Button>
      ))}
    </div>
  );
}

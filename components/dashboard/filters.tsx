import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Results } from '@/lib/contracts/results';
import type { Heading } from '@/lib/domain/results/result-table';
import { BENCHMARK_TEXT } from '@/lib/domain/results/view';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { Button } from '../ui/button';
import { INPUT_CLASS } from '../ui/field';
import { count } from '../ui/wording';
import { asHeadings, Select } from './select';
import { FILTER_KEYS, useAddress } from './use-address';

const ALL: Heading = { key: '', label: 'All' };

function Readers({ readers }: { readers: Heading[] }): ReactNode {
  const { values, toggle } = useAddress();
  const chosen = values.readers?.split(',') ?? [];
  const summary =
    chosen.length === 1
      ? readers.find(({ key }) => key === chosen[0])?.label
      : count(chosen.length, 'reader');
  return (
    <div className="grid gap-1">
      <span aria-hidden className="text-quiet text-xs">
        Readers
      </span>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger className={`${INPUT_CLASS} flex h-9 w-44 items-center justify-between gap-2`}>
          <span className="sr-only">Readers:</span>
          <span className="truncate">{chosen.length === 0 ? 'All' : summary}</span>
          <ChevronDown aria-hidden className="size-4 shrink-0" />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            align="start"
            sideOffset={4}
            className="border-line bg-raised z-30 max-h-80 max-w-sm overflow-y-auto rounded-md border p-1"
          >
            {readers.map(({ key, label }) => (
              <DropdownMenu.CheckboxItem
                key={key}
                checked={chosen.includes(key)}
                className="data-highlighted:bg-line grid cursor-pointer grid-cols-[1.5rem_1fr] items-center rounded px-2 py-1.5 -outline-offset-2"
                // It stays open, so that a pair can be chosen in one go.
                onSelect={(event) => event.preventDefault()}
                onCheckedChange={() => toggle('readers', key)}
              >
                <span>{chosen.includes(key) && <Check aria-hidden className="size-4" />}</span>
                <span className="truncate">{label}</span>
              </DropdownMenu.CheckboxItem>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}

export function Filters({ choices }: Pick<Results, 'choices'>): ReactNode {
  const { values, change } = useAddress();
  const select = (key: 'kind' | 'category' | 'model', label: string, options: Heading[]): ReactNode =>
    options.length > 1 && (
      <Select
        label={label}
        className="w-40"
        value={values[key] ?? ''}
        options={[ALL, ...options]}
        onChange={(value) => change({ [key]: value })}
      />
    );
  const day = (key: 'from' | 'to', label: string): ReactNode => (
    <label className="grid gap-1">
      <span className="text-quiet text-xs">{label}</span>
      <input
        type="date"
        max="9999-12-31"
        className={`${INPUT_CLASS} h-9`}
        value={values[key] ?? ''}
        onChange={(event) => change({ [key]: event.target.value })}
      />
    </label>
  );
  return (
    <div role="group" aria-label="Filter" className="flex flex-wrap items-end gap-3">
      <Readers readers={choices.readers} />
      {select(
        'kind',
        'Item type',
        choices.kinds.map((key) => ({ key, label: ITEM_KIND_LABELS[key] })),
      )}
      {select('category', 'Category', asHeadings(choices.categories))}
      {select('model', 'Model', asHeadings([BENCHMARK_TEXT, ...choices.models]))}
      {day('from', 'Submitted from (UTC)')}
      {day('to', 'Until')}
      {FILTER_KEYS.some((key) => values[key]) && (
        <Button tone="quiet" onClick={() => change(Object.fromEntries(FILTER_KEYS.map((key) => [key, ''])))}>
          Clear the filter
        </Button>
      )}
    </div>
  );
}

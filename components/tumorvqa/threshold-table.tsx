import clsx from 'clsx';
import { Fragment, useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { tumorApi } from '@/lib/contracts/tumorvqa';
import { typedNumber } from '@/lib/domain/benchmarks/finebench/answer';
import {
  OWN_RULE,
  THRESHOLD_KEYS,
  thresholdFaults,
  thresholdOf,
  THRESHOLDS,
} from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import type { ThresholdEdits, ThresholdKey } from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import { groupBy } from '@/lib/domain/group-by';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { INPUT_CLASS } from '../ui/field';
import { Table } from '../ui/layout';
import { Badge, ErrorNotice } from '../ui/notice';

interface Typed {
  value: string;
  source: string;
}

function ThresholdRow({
  name,
  typed,
  onType,
}: {
  name: ThresholdKey;
  typed: Typed;
  onType(typed: Typed): void;
}): ReactNode {
  const { label, unit, value, source, note } = THRESHOLDS[name];
  return (
    <tr className="[&>*]:py-1!">
      <th scope="row" className="w-1/3 font-normal">
        {label}
      </th>
      <td className="whitespace-nowrap">
        <input
          aria-label={label}
          aria-invalid={typedNumber(typed.value) === null}
          maxLength={12}
          className={clsx(INPUT_CLASS, 'w-20 py-0.5! text-right tabular-nums')}
          value={typed.value}
          onChange={({ target }) => onType({ ...typed, value: target.value })}
        />{' '}
        {unit}
      </td>
      <td className="w-1/2 text-xs">
        {typedNumber(typed.value) === value ? (
          <>
            {source ?? <Badge warn>{OWN_RULE}</Badge>} {note && <span className="text-quiet">· {note}</span>}
          </>
        ) : (
          <div className="flex items-center gap-2">
            <input
              aria-label={`Source: ${label}`}
              placeholder="Your source"
              maxLength={300}
              spellCheck={false}
              className={clsx(INPUT_CLASS, 'min-w-0 flex-1 py-1!')}
              value={typed.source}
              onChange={({ target }) => onType({ ...typed, source: target.value })}
            />
            <Button small tone="quiet" onClick={() => onType({ value: String(value), source: '' })}>
              Back to {value}
            </Button>
          </div>
        )}
      </td>
    </tr>
  );
}

export function ThresholdTable({ saved }: { saved: ThresholdEdits }): ReactNode {
  const { id: studyId } = useStudy();
  const [typed, setTyped] = useState<Partial<Record<ThresholdKey, Typed>>>({});
  const save = useAction(tumorApi.setThresholds);
  const shown = (key: ThresholdKey): Typed =>
    typed[key] ?? { value: String(thresholdOf(key, saved)), source: saved[key]?.source ?? '' };
  const thresholds: ThresholdEdits = {};
  const unread: string[] = [];
  for (const key of THRESHOLD_KEYS) {
    const value = typedNumber(shown(key).value);
    if (value === null)
      unread.push(`“${THRESHOLDS[key].label}” needs a number, without a thousands separator.`);
    else if (value !== THRESHOLDS[key].value) thresholds[key] = { value, source: shown(key).source };
  }
  const fault = [...unread, ...thresholdFaults(thresholds)].at(0);
  const isChanged = THRESHOLD_KEYS.some(
    (key) => JSON.stringify(thresholds[key]) !== JSON.stringify(saved[key]),
  );
  return (
    <form
      aria-label="Thresholds"
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!fault) save.mutate({ studyId, thresholds });
      }}
    >
      <div className="bg-page sticky top-0 z-10 flex items-center gap-3 py-1">
        <p role="status" className={clsx('min-w-0 flex-1', fault ? 'text-bad' : 'text-quiet')}>
          {fault ??
            (save.isSuccess && !isChanged
              ? 'Saved.'
              : 'Derived answers and the agents’ knowledge base both follow this table. A change marks the answers that turn on it as stale.')}
        </p>
        <Button type="submit" tone="primary" disabled={!isChanged || Boolean(fault) || save.isPending}>
          Save thresholds
        </Button>
      </div>
      <ErrorNotice error={save.error} />
      <Table head={['Rule', 'Value', 'Source']}>
        {[...groupBy(THRESHOLD_KEYS, (key) => THRESHOLDS[key].group)].map(([group, keys]) => (
          <Fragment key={group}>
            <tr className="bg-raised/50">
              <th scope="colgroup" colSpan={3} className="py-1! font-semibold">
                {group}
              </th>
            </tr>
            {keys.map((key) => (
              <ThresholdRow
                key={key}
                name={key}
                typed={shown(key)}
                onType={(own) => setTyped({ ...typed, [key]: own })}
              />
            ))}
          </Fragment>
        ))}
      </Table>
    </form>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ShownCall } from '@/lib/contracts/agents';
import type { Json } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';

/** These speak for themselves, in this order: the database keeps none. */
const UNNAMED = ['error', 'value', 'unit', 'text', 'results'];

function worded(value: Json): string {
  if (Array.isArray(value))
    return value.map(worded).join(value.some((each) => typeof each === 'object') ? '\n' : ', ');
  if (typeof value !== 'object' || value === null) return String(value);
  const plain = UNNAMED.flatMap((name) => (name in value ? worded(value[name]) : []));
  const named = Object.entries(value).flatMap(([name, each]) =>
    UNNAMED.includes(name) ? [] : `· ${name.replaceAll('_', ' ')} ${worded(each)}`,
  );
  return [...plain, ...named].join(' ').replace(/^· /, '');
}

interface Props {
  label: string;
  calls: ShownCall[];
  current: ShownCall | undefined;
  onChoose(call: ShownCall): void;
  marksOf(place: number): ReactNode;
}

/** The current call is shown whole, and the others in a line or two. */
export function CallList({ label, calls, current, onChoose, marksOf }: Props): ReactNode {
  return (
    <ol aria-label={label} className="grid gap-1">
      {calls.map((call, place) => {
        const isCurrent = call === current;
        const given = Object.values(call.arguments).map((value) =>
          typeof value === 'string' ? value : JSON.stringify(value),
        );
        return (
          <li key={place}>
            <button
              type="button"
              aria-current={isCurrent ? 'step' : undefined}
              className="border-line hover:border-edge aria-[current]:border-accent aria-[current]:bg-accent/10 grid w-full grid-cols-[1.25rem_minmax(0,1fr)] gap-y-0.5 rounded-md border px-2 py-1.5 text-left"
              onClick={() => onChoose(call)}
            >
              <span className="text-quiet row-span-3 tabular-nums">{place + 1}</span>
              <span className="flex flex-wrap items-baseline gap-x-2">
                <span className="written font-semibold">{call.tool}</span>
                <span className="written flex-1">{given.join(', ')}</span>
                {marksOf(place)}
              </span>
              {call.thought && (
                <span className={clsx('written text-quiet text-xs italic', !isCurrent && 'line-clamp-1')}>
                  {call.thought}
                </span>
              )}
              <span
                className={clsx(
                  'written text-xs',
                  'error' in call.result ? 'text-bad' : 'text-quiet',
                  !isCurrent && 'line-clamp-1',
                )}
              >
                {worded(call.result)}
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

import type { ReactNode } from 'react';
import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import { describeField, responseFields } from '@/lib/domain/study/response-fields';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import type { LiveItem } from './use-live-items';

/** Where two answers to one item differ, in words. */
function differences(
  item: LiveItem,
  rubric: RubricItem[],
  saved: ResponseValue,
): { shown: string; mine: string; saved: string }[] {
  const [mine, theirs] = [item.value, saved].map((value) =>
    value ? responseFields(item.content, rubric, value) : [],
  );
  const names = new Map([...mine, ...theirs].map(({ field, shown }) => [field, shown || 'Added event']));
  const said = (fields: typeof mine, name: string): string =>
    fields.filter(({ field }) => field === name).map(describeField)[0] ?? 'nothing';
  return [...names]
    .map(([name, shown]) => ({ shown, mine: said(mine, name), saved: said(theirs, name) }))
    .filter((line) => line.mine !== line.saved);
}

/** An edit that the server did not take. The reader decides; nothing is overwritten or dropped for them. */
export function SaveProblem({ item, rubric }: { item: LiveItem; rubric: RubricItem[] }): ReactNode {
  const { problem, content } = item;
  if (!problem) return null;
  const isConflict = problem.kind === 'conflict';
  return (
    <Notice tone="bad">
      <div className="grid gap-2 text-xs">
        <p className="font-semibold">
          {ITEM_KIND_LABELS[content.kind]}:{' '}
          {isConflict
            ? 'another tab or computer saved a different answer.'
            : `your edit was not saved. ${problem.message}`}
        </p>
        {isConflict &&
          differences(item, rubric, problem.current.value).map(({ shown, mine, saved }, line) => (
            <p key={line}>
              <span className="text-quiet">{shown}</span> — here: {mine}; saved: {saved}
            </p>
          ))}
        <div className="flex gap-2">
          <Button small onClick={() => item.resolve('mine')}>
            {isConflict ? 'Keep this one' : 'Try again'}
          </Button>
          <Button small onClick={() => item.resolve('saved')}>
            {isConflict ? 'Use the saved one' : 'Discard the edit'}
          </Button>
        </div>
      </div>
    </Notice>
  );
}

import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { randomId } from '@/lib/client/random-id';
import { MAX_RUBRIC_ITEMS } from '@/lib/contracts/protocol';
import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { Button } from '../ui/button';
import { Field, INPUT_CLASS } from '../ui/field';
import { Part } from './part';
import type { Editing } from './use-draft';

function ItemFields({ item, onChange }: { item: RubricItem; onChange(item: RubricItem): void }): ReactNode {
  return (
    <div className="grid gap-2 pt-1 pb-3 pl-4">
      <Field
        label="Name"
        maxLength={200}
        value={item.label}
        onChange={({ target }) => onChange({ ...item, label: target.value })}
      />
      {item.scale === 'yesNo' ? (
        <Field
          label="Question"
          maxLength={300}
          value={item.question}
          onChange={({ target }) => onChange({ ...item, question: target.value })}
        />
      ) : (
        item.anchors.map((anchor, place) => (
          <label key={place} className="flex items-center gap-2">
            <span className="text-quiet shrink-0">Anchor {place + 1}</span>
            <input
              className={`${INPUT_CLASS} min-w-0 flex-1`}
              maxLength={300}
              value={anchor}
              onChange={({ target }) =>
                onChange({ ...item, anchors: item.anchors.with(place, target.value) })
              }
            />
          </label>
        ))
      )}
    </div>
  );
}

export function RubricPart({ protocol: { rubric, kinds }, setProtocol }: Editing): ReactNode {
  const [addedKey, setAddedKey] = useState<string | null>(null);
  const subjects = (['report', 'events'] as const).filter((kind) => kinds.includes(kind));
  const replace = (...swaps: [RubricItem, RubricItem[]][]): void =>
    setProtocol({ rubric: rubric.flatMap((item) => new Map(swaps).get(item) ?? item) });
  function add(about: RubricItem['about'], scale: RubricItem['scale']): void {
    // Never one that an earlier version used, or the two items' answers would be pooled.
    const named = { key: `item${randomId().replaceAll('-', '').slice(0, 8)}`, about, label: '' };
    const item: RubricItem =
      scale === 'likert'
        ? { ...named, scale, anchors: ['', '', '', '', ''] }
        : { ...named, scale, question: '' };
    setAddedKey(item.key);
    setProtocol({ rubric: [...rubric, item] });
  }
  return subjects.map((about) => (
    <Part key={about} title={`Rubric: ${ITEM_KIND_LABELS[about].toLowerCase()}`}>
      <ul className="divide-line -my-2 divide-y">
        {rubric
          .filter((item) => item.about === about)
          .map((item, place, items) => (
            <li key={item.key} className="flex items-start gap-1 py-0.5">
              <details className="min-w-0 flex-1" open={item.key === addedKey}>
                <summary className="truncate py-1">
                  {item.label || 'New item'}{' '}
                  <span className="text-quiet text-xs">
                    {item.scale === 'likert' ? '1 to 5' : 'yes or no'}
                  </span>
                </summary>
                <ItemFields item={item} onChange={(changed) => replace([item, [changed]])} />
              </details>
              <Button
                small
                tone="quiet"
                aria-label={`Move up ${item.label}`}
                disabled={place === 0}
                onClick={() => replace([item, [items[place - 1]]], [items[place - 1], [item]])}
              >
                <ArrowUp />
              </Button>
              <Button
                small
                tone="quiet"
                aria-label={`Remove ${item.label}`}
                onClick={() => replace([item, []])}
              >
                <Trash2 />
              </Button>
            </li>
          ))}
      </ul>
      <div className="flex gap-2">
        {(['likert', 'yesNo'] as const).map((scale) => (
          <Button
            key={scale}
            small
            disabled={rubric.length >= MAX_RUBRIC_ITEMS}
            onClick={() => add(about, scale)}
          >
            <Plus aria-hidden /> {scale === 'likert' ? 'Rating from 1 to 5' : 'Yes-or-no question'}
          </Button>
        ))}
      </div>
    </Part>
  ));
}

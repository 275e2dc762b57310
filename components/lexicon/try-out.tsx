import clsx from 'clsx';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { extractEvents } from '@/lib/domain/benchmarks/delta/extract-events';
import type { Lexicon, Term } from '@/lib/domain/lexicon/lexicon';
import { ChangeTypeTag } from '../ui/change-type';
import { TextArea } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';

const kindOf = (term: Term): string =>
  term.kind === 'attribute' ? term.attribute : term.kind === 'other' ? 'not in the lexicon' : term.kind;

/** Reads a sentence with the lexicon as it stands on this screen. */
export function TryOut({ lexicon }: { lexicon: Lexicon }): ReactNode {
  const [typed, setTyped] = useState('');
  const text = useDeferredValue(typed);
  const { terms, events } = useMemo(
    () => ({ terms: lexicon.termsIn(text), ...extractEvents({ findings: text, impression: '' }, lexicon) }),
    [lexicon, text],
  );
  return (
    <section aria-label="Try a sentence" className={clsx(CARD_CLASS, 'grid gap-2')}>
      <h3 className="font-semibold">Try a sentence</h3>
      <TextArea
        aria-label="Sentence"
        placeholder="New nodule in the RUL."
        maxLength={1000}
        value={typed}
        onText={setTyped}
      />
      <ul aria-label="Terms" className="flex flex-wrap gap-1 text-xs empty:hidden">
        {terms.map((term, place) => (
          <li
            key={place}
            className={clsx(
              'written border-line rounded border px-1.5',
              term.kind === 'other' ? 'border-dashed' : 'bg-raised',
            )}
          >
            {term.name} <span className="text-quiet">{kindOf(term)}</span>
          </li>
        ))}
      </ul>
      {events.map(({ type, text: name }, place) => (
        <p key={place} className="written">
          <ChangeTypeTag type={type} /> {name}
        </p>
      ))}
      {text.trim() && events.length === 0 && <p className="text-quiet text-xs">It states no change.</p>}
    </section>
  );
}

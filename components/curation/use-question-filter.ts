import { useEffect, useState } from 'react';
import { useSettled } from '@/lib/client/use-settled';
import { filterSchema, type QuestionFilter } from '@/lib/contracts/curation';

const inAddress = (): QuestionFilter =>
  filterSchema.safeParse(Object.fromEntries(new URLSearchParams(window.location.hash.slice(1)))).data ?? {
    search: '',
  };

/** Kept after the address's #, so that Back returns to it and no proxy logs a search. `filter` waits for a pause in typing. */
export function useQuestionFilter(): {
  filter: QuestionFilter;
  typed: QuestionFilter;
  change(changes: Partial<QuestionFilter>): void;
} {
  const [typed, setTyped] = useState(inAddress);
  useEffect(() => {
    const set = Object.entries(typed).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    window.history.replaceState(
      window.history.state,
      '',
      `${window.location.pathname}${set.length > 0 ? '#' : ''}${new URLSearchParams(set)}`,
    );
  }, [typed]);
  return {
    filter: { ...typed, search: useSettled(typed.search) },
    typed,
    change: (changes) => setTyped({ ...typed, ...changes }),
  };
}

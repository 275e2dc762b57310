import { useState } from 'react';
import type { QuestionNote } from '@/lib/contracts/curation';
import { effectiveVerdict, withVerdict, type Curation, type Wording } from '@/lib/domain/curation/edited';
import { REJECTION_FOR_FLAG, type Verdict } from '@/lib/domain/curation/verdict';
import { isQuestion } from '@/lib/domain/study/item';
import { valueAs } from '@/lib/domain/study/response';
import type { LiveItem } from '../review/use-live-items';

export interface LiveQuestion extends Wording {
  item: LiveItem;
  value: Curation;
  note?: QuestionNote;
}

export interface Curating {
  questions: LiveQuestion[];
  current: LiveQuestion | undefined;
  /** The current question's fields are to have the keyboard. */
  isTyping: boolean;
  canUndo: boolean;
  goTo(place: number): void;
  step(by: number): void;
  /** Moves on at once, unless the verdict needs words or `stay` is set. */
  judge(verdict: Verdict, stay?: boolean): void;
  change(value: Curation): void;
  finish(value: Curation): void;
  undo(): void;
}

/** Every step is an ordinary edit of the read, undoing included, so each is held and saved like any other. */
export function useCuration(items: LiveItem[], notes: QuestionNote[], isLocked: boolean): Curating {
  const questions = items.flatMap((item): LiveQuestion[] =>
    isQuestion(item.content)
      ? [
          {
            item,
            content: item.content,
            answer: item.referenceAnswer ?? null,
            value: valueAs('curation', item.value),
            note: notes.find(({ id }) => id === item.id),
          },
        ]
      : [],
  );
  const isOpen = ({ item }: LiveQuestion): boolean => item.toDo.length > 0;
  const [cursor, setCursor] = useState(() => {
    const linked = questions.findIndex(({ item }) => `#${item.id}` === window.location.hash);
    return { place: linked >= 0 ? linked : Math.max(0, questions.findIndex(isOpen)), isTyping: false };
  });
  const [history, setHistory] = useState<{ id: string; before: Curation }[]>([]);
  const current = questions.at(cursor.place);
  const goTo = (place: number): void =>
    setCursor({ place: Math.min(questions.length - 1, Math.max(0, place)), isTyping: false });

  /** All that is typed after a verdict is undone with it. */
  function write(value: Curation, isNewStep: boolean): void {
    if (!current) return;
    if (isNewStep || history.at(-1)?.id !== current.item.id)
      setHistory([...history, { id: current.item.id, before: current.value }]);
    current.item.change({ ...value, bulk: undefined });
  }

  function moveOn(): void {
    const order = [...questions.slice(cursor.place + 1), ...questions.slice(0, cursor.place)];
    const next = order.find(isOpen);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    goTo(next ? questions.indexOf(next) : cursor.place + 1);
  }

  return {
    questions,
    current,
    isTyping: cursor.isTyping,
    canUndo: !isLocked && history.length > 0,
    goTo,
    step: (by) => goTo(cursor.place + by),
    judge(verdict, stay = false) {
      if (!current || isLocked) return;
      const flag = current.note?.flags.at(0)?.flag;
      write(withVerdict(current, current.value, verdict, flag && REJECTION_FOR_FLAG[flag]), true);
      if (stay || verdict === 'edited' || verdict === 'rejected') setCursor({ ...cursor, isTyping: true });
      else moveOn();
    },
    change: (value) => write(value, false),
    finish(value) {
      if (!current) return;
      write({ ...value, verdict: effectiveVerdict(current, value) }, false);
      const needed = { rejected: [value.reason], edited: [value.question, value.answer] };
      const isUnfinished =
        (value.verdict === 'rejected' || value.verdict === 'edited') &&
        needed[value.verdict].some((text) => !text.trim());
      if (!isUnfinished) moveOn();
    },
    undo() {
      const last = history.at(-1);
      const place = questions.findIndex(({ item }) => item.id === last?.id);
      if (!last || place < 0 || isLocked) return;
      questions[place].item.change(last.before);
      setHistory(history.slice(0, -1));
      goTo(place);
    },
  };
}

import { useSaveQueue } from '@/lib/client/use-save-queue';
import type { Draft } from '@/lib/client/save-queue';
import type { Assignment, ReadItem } from '@/lib/contracts/reading';
import type { ResponseValue } from '@/lib/domain/study/response';
import { toDo } from '@/lib/domain/study/response-checks';

/** An item with the reader's answer as it stands on this screen, saved or not. */
export interface LiveItem extends ReadItem, Draft {
  toDo: string[];
  change(value: ResponseValue): void;
  resolve(keep: 'mine' | 'saved'): void;
}

export function useLiveItems({ id, role, protocol, items, state }: Assignment): LiveItem[] {
  const queue = useSaveQueue();
  return items.map((item) => {
    const draft = queue.draft(id, item);
    return {
      ...item,
      ...draft,
      toDo: toDo({ role, rubric: protocol.rubric, content: item.content }, draft.value),
      change: (value) => state !== 'submitted' && queue.edit(id, item, value),
      resolve: (keep) => queue.resolve(id, item.id, keep),
    };
  });
}

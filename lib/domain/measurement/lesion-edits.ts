import type { ResponseValue } from '../study/response';
import { evidenceByField, withEvidence } from '../study/response-evidence';
import type { Evidence } from './evidence';

/** A part of an item's response. Added events shift when one is removed, so their count tells whether it still is that one. */
interface Attachment {
  itemId: string;
  field: string;
  addedCount: number;
}

/** One step of the history. A lesion that is made has no `before`, and one that is deleted no `after`. */
export interface LesionEdit {
  id: string;
  before: Evidence | null;
  after: Evidence | null;
  /** Where it is attached again if the step brings it back. */
  attachments: Attachment[];
}

interface Answered {
  id: string;
  value: ResponseValue | null;
}

const addedCount = (value: ResponseValue | null): number =>
  value?.kind === 'events' ? value.added.length : 0;

export const attachedLesions = (items: Answered[]): Evidence[] =>
  items.flatMap(({ value }) => Object.values(evidenceByField(value)).flat());

/** Each lesion once. A response's copy wins over the browser's, since it may have come from another computer. */
export const mergedLesions = (kept: Evidence[], attached: Evidence[]): Evidence[] =>
  [...new Map([...kept, ...attached].map((lesion) => [lesion.id, lesion])).values()].sort(
    (a, b) => a.number - b.number,
  );

export function attachmentsOf(id: string, items: Answered[]): Attachment[] {
  return items.flatMap(({ id: itemId, value }) =>
    Object.entries(evidenceByField(value))
      .filter(([, list]) => list.some((lesion) => lesion.id === id))
      .map(([field]) => ({ itemId, field, addedCount: addedCount(value) })),
  );
}

/** The step that takes an edit back, from the responses as they are before it. */
export const inverseOf = ({ id, before, after }: LesionEdit, items: Answered[]): LesionEdit => ({
  id,
  before: after,
  after: before,
  attachments: attachmentsOf(id, items),
});

/** The item's response after the edit. The same object if the edit does not touch it. */
export function editedResponse({ id: itemId, value }: Answered, edit: LesionEdit): ResponseValue | null {
  if (!value) return null;
  const lists = evidenceByField(value);
  const holding = attachmentsOf(edit.id, [{ id: itemId, value }]).map(({ field }) => field);
  const restored = (edit.before ? [] : edit.attachments)
    .filter(
      (each) =>
        each.itemId === itemId && (!each.field.startsWith('added') || each.addedCount === addedCount(value)),
    )
    .map(({ field }) => field);
  return [...new Set([...holding, ...restored])].reduce((next, field) => {
    const others = (lists[field] ?? []).filter(({ id }) => id !== edit.id);
    return withEvidence(next, field, mergedLesions(others, edit.after ? [edit.after] : []));
  }, value);
}

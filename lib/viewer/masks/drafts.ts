import { browserStorage, forget, recall } from '@/lib/client/local-storage';
import { maskChangesSchema } from '@/lib/contracts/masks';
import type { MaskChange } from '@/lib/domain/masks/changes';

const keyOf = (draftKey: string): string => `mask-draft.v1.${draftKey}`;

export const heldChanges = (draftKey: string): MaskChange[] =>
  recall(keyOf(draftKey), maskChangesSchema) ?? [];

/** Keeps unsaved corrections in the browser. False if it cannot. */
export function holdChanges(draftKey: string, changes: MaskChange[]): boolean {
  const storage = browserStorage();
  try {
    if (changes.length === 0) forget(keyOf(draftKey));
    else storage?.setItem(`deltaread.${keyOf(draftKey)}`, JSON.stringify(changes));
    return storage !== null || changes.length === 0;
  } catch {
    return false;
  }
}

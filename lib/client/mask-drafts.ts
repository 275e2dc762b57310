import type { MaskAddress } from '@/lib/contracts/mask-address';
import { maskChangesSchema, masksApi } from '@/lib/contracts/masks';
import type { MaskChange } from '@/lib/domain/masks/changes';
import { call } from './api';
import { browserStorage, forget, recall } from './local-storage';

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

/** A submitted read can correct nothing, so strokes that are still held would be stranded. */
export async function requireSavedCorrections(address: MaskAddress | undefined): Promise<void> {
  if (!address) return;
  const { sets, canCorrect } = await call(masksApi.offered, address);
  const unsaved = canCorrect && sets.find(({ draftKey }) => heldChanges(draftKey).length > 0);
  if (unsaved)
    throw new Error(`Save or discard your corrections of the ${unsaved.kind} masks first. J shows them.`);
}

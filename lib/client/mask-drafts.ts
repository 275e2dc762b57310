import type { MaskAddress } from '@/lib/contracts/mask-address';
import { maskChangesSchema, masksApi } from '@/lib/contracts/masks';
import type { MaskChange } from '@/lib/domain/masks/changes';
import { call } from './api';
import { noteDraft } from './drafts';
import { forget, recall, remember } from './local-storage';

const keyOf = (draftKey: string): string => `mask-draft.v1.${draftKey}`;

export const heldChanges = (draftKey: string): MaskChange[] =>
  recall(keyOf(draftKey), maskChangesSchema) ?? [];

/** Keeps unsaved corrections in the browser. False if it cannot. */
export function holdChanges(draftKey: string, changes: MaskChange[]): boolean {
  const key = keyOf(draftKey);
  noteDraft(key, 'masks', changes.length > 0);
  if (changes.length > 0) return remember(key, changes);
  forget(key);
  return true;
}

/** A submitted read can correct nothing, so strokes that are still held would be stranded. */
export async function requireSavedCorrections(address: MaskAddress | undefined): Promise<void> {
  if (!address) return;
  const { sets, canCorrect } = await call(masksApi.offered, address);
  const unsaved = canCorrect && sets.find(({ draftKey }) => heldChanges(draftKey).length > 0);
  if (unsaved)
    throw new Error(`Save or discard your corrections of the ${unsaved.kind} masks first. J shows them.`);
}

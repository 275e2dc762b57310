import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { z } from 'zod';
import { forget, recall, remember, rememberedKeys, wasRefused } from './local-storage';

const noteSchema = z.object({
  kind: z.enum(['masks', 'decision', 'lexicon', 'measurements']),
  /** Where it can be finished. */
  page: z.string(),
});
type Note = z.infer<typeof noteSchema>;

/** Work that waits on this computer for its author's own "Save", unlike an edit, which is sent at once. */
export interface Draft extends Note {
  key: string;
}

const NOTES = 'draft.v1.';
/** Never cleared without their author's word, with a note or without. */
const WORK = [NOTES, 'edit.', 'visits.', 'mask-draft.', 'decision.', 'lexicon.'];

let author = '';
let version = 0;
const listeners = new Set<() => void>();
/** For a browser whose storage is full or forbidden. */
const onlyInThisTab = new Map<string, Note>();

export function setDraftAuthor(userId: string): void {
  author = userId;
}

function changed(): void {
  version++;
  for (const listener of listeners) listener();
}

/** Tells the header and the sign-out that what is remembered under `key` is unsaved work, or no longer is. */
export function noteDraft(key: string, kind: Note['kind'], isUnsaved: boolean): void {
  const noteKey = `${NOTES}${author}.${key}`;
  if (isUnsaved === (onlyInThisTab.has(noteKey) || recall(noteKey, noteSchema) !== null)) return;
  const note = { kind, page: location.pathname + location.search };
  if (!isUnsaved) {
    forget(noteKey);
    onlyInThisTab.delete(noteKey);
  } else if (!remember(noteKey, note)) onlyInThisTab.set(noteKey, note);
  changed();
}

export function useDraftNote(key: string, kind: Note['kind'], isUnsaved: boolean): void {
  useEffect(() => noteDraft(key, kind, isUnsaved), [key, kind, isUnsaved]);
}

export function draftsOf(userId: string): Draft[] {
  const prefix = `${NOTES}${userId}.`;
  return [...rememberedKeys(), ...onlyInThisTab.keys()].flatMap((noteKey) => {
    const note = noteKey.startsWith(prefix) && (onlyInThisTab.get(noteKey) ?? recall(noteKey, noteSchema));
    return note ? { ...note, key: noteKey.slice(prefix.length) } : [];
  });
}

/** Such work is lost with the page. */
export const hasUnheldDrafts = (userId: string): boolean =>
  draftsOf(userId).some(({ key }) => wasRefused(key));

function subscribe(listener: () => void): () => void {
  const inOtherTab = ({ key }: StorageEvent): void => (key?.includes(NOTES) ? changed() : undefined);
  listeners.add(listener);
  window.addEventListener('storage', inOtherTab);
  return () => {
    listeners.delete(listener);
    window.removeEventListener('storage', inOtherTab);
  };
}

export function useDrafts(userId: string): Draft[] {
  const seen = useSyncExternalStore(subscribe, () => version);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- The version stands for the storage.
  return useMemo(() => draftsOf(userId), [userId, seen]);
}

export function discardDrafts(userId: string): void {
  for (const { key, kind } of draftsOf(userId)) {
    forget(key);
    noteDraft(key, kind, false);
  }
}

/** Everything that DeltaRead remembers in this browser, except anybody's unsaved work. */
export function forgetAllButWork(): void {
  const keys = rememberedKeys();
  const noted = keys
    .filter((key) => key.startsWith(NOTES))
    .map((key) => key.slice(key.indexOf('.', NOTES.length) + 1));
  for (const key of keys)
    if (!noted.includes(key) && !WORK.some((prefix) => key.startsWith(prefix))) forget(key);
}

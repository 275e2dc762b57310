import { useMemo, useState } from 'react';
import { z } from 'zod';
import { useDraftNote } from '@/lib/client/drafts';
import { forget, recall, remember } from '@/lib/client/local-storage';
import { checkedLexicon } from '@/lib/contracts/lexicon-format';
import { isInputError } from '@/lib/domain/input-error';
import { editsBetween, SECTION_NAMES, withEdits, type Edit } from '@/lib/domain/lexicon/edits';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { useUser } from '../account/signed-in';
import { useStudy } from '../studies/study-layout';

const editsSchema = z.array(
  z.object({ section: z.enum(SECTION_NAMES), name: z.string(), value: z.unknown() }),
);

/** The lexicon, or what is wrong with it. */
export function compile(document: unknown): Lexicon | Error {
  try {
    return checkedLexicon(document);
  } catch (error) {
    if (isInputError(error)) return error;
    throw error;
  }
}

export interface LexiconDraft {
  saved: LexiconData;
  data: LexiconData;
  edits: Edit[];
  /** An error only where a version that was saved meanwhile clashes with the edits. */
  lexicon: Lexicon | Error;
  set(data: LexiconData): void;
}

/** Unsaved edits are held on this computer, and laid on whichever version is the newest. */
export function useLexiconDraft(saved: LexiconData): LexiconDraft {
  const key = `lexicon.v1.${useUser().id}.${useStudy().id}`;
  const [held, setHeld] = useState<Edit[]>(() => recall(key, editsSchema) ?? []);
  const draft = useMemo(() => {
    const data = withEdits(saved, held);
    return { saved, data, edits: editsBetween(saved, data), lexicon: compile(data) };
  }, [saved, held]);
  useDraftNote(key, 'lexicon', draft.edits.length > 0);
  function set(data: LexiconData): void {
    const edits = editsBetween(saved, data);
    setHeld(edits);
    if (edits.length > 0) remember(key, edits);
    else forget(key);
  }
  return { ...draft, set };
}

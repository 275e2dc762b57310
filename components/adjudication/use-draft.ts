import { useState } from 'react';
import { z } from 'zod';
import { noteDraft, useDraftNote } from '@/lib/client/drafts';
import { forget, recall, remember } from '@/lib/client/local-storage';
import type { Dispute } from '@/lib/contracts/adjudication';
import { responseValueSchema } from '@/lib/contracts/responses';
import { commonGround } from '@/lib/domain/adjudication/parts';
import { useUser } from '../account/signed-in';

const draftSchema = z.object({
  value: responseValueSchema,
  note: z.string(),
  /** The parts that were taken from a read. "Not added" looks no different from not yet decided. */
  taken: z.array(z.string()),
});
export type Draft = z.infer<typeof draftSchema>;

function start(dispute: Dispute): Draft {
  const { decision, state, reads } = dispute;
  if (decision && state === 'decided') return { value: decision.value, note: decision.note, taken: [] };
  const value = commonGround(
    dispute,
    reads.map((read) => read.value),
  );
  return {
    value:
      value.kind === 'curation' && value.verdict === 'escalated'
        ? { ...value, verdict: null, reason: '' }
        : value,
    note: '',
    taken: [],
  };
}

const isDecidedAs = ({ state, decision }: Dispute, { value, note }: Draft): boolean =>
  state === 'decided' && JSON.stringify([decision?.value, decision?.note]) === JSON.stringify([value, note]);

/** A decision in the making. It is held on this computer until it is saved, so a reload or a lost connection keeps it. */
export function useDraft(dispute: Dispute): {
  draft: Draft;
  isChanged: boolean;
  change(draft: Draft): void;
  drop(): void;
} {
  const key = `decision.v1.${useUser().id}.${dispute.itemId}.${dispute.role}`;
  const [held, setHeld] = useState(() => recall(key, draftSchema));
  // A page that closed as the decision was saved leaves its draft behind.
  const isChanged = held !== null && !isDecidedAs(dispute, held);
  useDraftNote(key, 'decision', isChanged);
  return {
    draft: held ?? start(dispute),
    isChanged,
    change(draft) {
      setHeld(draft);
      remember(key, draft);
    },
    drop() {
      forget(key);
      // Saving may take this form off the page before its effect runs.
      noteDraft(key, 'decision', false);
      setHeld(null);
    },
  };
}

import { useEffect, useState } from 'react';
import { z } from 'zod';
import { useDraftNote } from '@/lib/client/drafts';
import { recall, remember } from '@/lib/client/local-storage';
import { evidenceSchema } from '@/lib/contracts/evidence';
import type { Assignment } from '@/lib/contracts/reading';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import {
  attachedLesions,
  editedResponse,
  inverseOf,
  mergedLesions,
  type LesionEdit,
} from '@/lib/domain/measurement/lesion-edits';
import type { Viewer } from '@/lib/viewer/viewer';
import type { Lesions } from '../viewer/lesions-context';
import type { LiveItem } from './use-live-items';

const keptSchema = z.object({ formatVersion: z.literal(1), lesions: z.array(evidenceSchema) });
type History = Record<'undo' | 'redo', LesionEdit[]>;

export const lesionsKey = (assignmentId: string): string => `lesions.${assignmentId}`;

/** A read's lesions. An edit reaches every response that holds the lesion, and so is saved like any answer. */
export function useLesions(assignment: Assignment, items: LiveItem[], viewer: Viewer | null): Lesions {
  const storageKey = lesionsKey(assignment.id);
  const [kept, setKept] = useState(() => recall(storageKey, keptSchema)?.lesions ?? []);
  const [history, setHistory] = useState<History>({ undo: [], redo: [] });
  const attached = attachedLesions(items);
  const all = mergedLesions(kept, attached);
  const isOpen = assignment.state !== 'submitted';
  const attachedIds = new Set(attached.map(({ id }) => id));
  const isLoose = ({ id }: Evidence): boolean => !attachedIds.has(id);
  // One that no answer holds is only on this computer, so signing out must not clear it unasked.
  useDraftNote(storageKey, 'measurements', isOpen && kept.some(isLoose));

  function keep(id: string, lesion: Evidence | null): void {
    const lesions = mergedLesions(
      kept.filter((each) => each.id !== id),
      lesion ? [lesion] : [],
    );
    setKept(lesions);
    remember(storageKey, { formatVersion: 1, lesions });
  }

  /** Gives the step that takes it back. */
  function apply(edit: LesionEdit): LesionEdit {
    const inverse = inverseOf(edit, items);
    keep(edit.id, edit.after);
    for (const item of items) {
      const value = editedResponse(item, edit);
      if (value && value !== item.value) item.change(value);
    }
    return inverse;
  }

  function change(id: string, after: Evidence | null): void {
    const before = all.find((lesion) => lesion.id === id) ?? null;
    setHistory({ undo: [...history.undo, apply({ id, before, after, attachments: [] })], redo: [] });
  }

  function step(from: keyof History, to: keyof History): (() => void) | null {
    const edit = history[from].at(-1);
    if (!edit || !isOpen) return null;
    return () => {
      setHistory({ ...history, [from]: history[from].slice(0, -1), [to]: [...history[to], apply(edit)] });
      viewer?.measuring.select(edit.id);
      viewer?.say(null);
    };
  }

  useEffect(() => {
    const shown = all.map((evidence) => ({ evidence }));
    viewer?.measuring.setEvidence(shown, isOpen ? (evidence) => change(evidence.id, evidence) : null);
  });

  return {
    all,
    attachedIds,
    intervalDays: assignment.intervalDays,
    rule: assignment.protocol.growthRule,
    show: (evidence) => viewer?.showEvidence(evidence),
    retain: (evidence) => keep(evidence.id, evidence),
    remove: ({ id }) => change(id, null),
    undo: step('undo', 'redo'),
    redo: step('redo', 'undo'),
  };
}

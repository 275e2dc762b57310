import { DELTA_RUBRIC, type RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import type { TumorForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { GrowthRule } from '@/lib/domain/measurement/growth';
import { KINDS_FOR_ROLE, type ItemKind } from './item';
import type { ReaderRole } from './roles';

export const DELTAMED_MODES = ['off', 'afterLock', 'on'] as const;
export const MASK_MODES = ['off', 'predicted', 'reference', 'correct'] as const;
export const REOPENING_RULES = ['reader', 'pi', 'never'] as const;

/** What readers are told, shown and asked. Who reads what is the Design, which they never receive. */
export interface Protocol {
  instructions: string;
  /** The kinds of item that are judged. */
  kinds: ItemKind[];
  rubric: RubricItem[];
  /** How physicians answer DeepTumorVQA's questions. */
  tumorForm: TumorForm;
  /** Whether readers may run DeltaMed: `afterLock` once their unaided read is locked. Each showing is recorded. */
  deltaMed: (typeof DELTAMED_MODES)[number];
  /** Whether readers see the two dates' own reports. */
  sourceReports: 'on' | 'off';
  /** Whether readers see the patient's clinical notes, up to the follow-up's date. */
  clinicalNotes: 'on' | 'off';
  /** Whether readers may open the patient's other exams. */
  otherDates: 'on' | 'off';
  /** The masks that physicians see. Reference masks give answers away; with `correct` they may also edit them. */
  masks: (typeof MASK_MODES)[number];
  /** Whether physicians are told which events the cross-check flags, and get those first. */
  crossCheck: 'on' | 'off';
  growthRule: GrowthRule | null;
  /** Who may reopen a submitted read. A PI may wherever the reader may. */
  reopening: (typeof REOPENING_RULES)[number];
}

/** The protocol of a study that has not been set up. */
export const DEFAULT_PROTOCOL: Protocol = {
  instructions: '',
  kinds: KINDS_FOR_ROLE.physician,
  rubric: DELTA_RUBRIC,
  tumorForm: 'choice',
  deltaMed: 'off',
  sourceReports: 'on',
  clinicalNotes: 'off',
  otherDates: 'off',
  masks: 'off',
  crossCheck: 'off',
  growthRule: 'fleischner2017',
  reopening: 'reader',
};

export const kindsRead = (protocol: Protocol, role: ReaderRole): ItemKind[] =>
  KINDS_FOR_ROLE[role].filter((kind) => protocol.kinds.includes(kind));

import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { SubtypeFacts } from './subtypes';
import type { ToolStep } from './tools/trace';

export const TUMOR_FORMS = ['choice', 'free'] as const;
export type TumorForm = (typeof TUMOR_FORMS)[number];
export const TUMOR_FORM_LABELS: Record<TumorForm, string> = { choice: 'Multiple choice', free: 'Free text' };

/** What a reader or a model may see. */
export interface TumorQuestion extends SubtypeFacts {
  question: string;
  /** One of `SUBTYPES`, unless a file brought another. */
  subtype: string;
  /** From A on. Empty where the question has no multiple-choice form. */
  options: string[];
  /** What stands before the options, where a file words that otherwise than the free-text question. */
  choiceStem?: string;
}

/** Where to look in the scan, in its own LPS millimetres. */
export interface TumorEvidence {
  label: string;
  timepoint: Timepoint;
  pointMm: Vec3;
  /** The ends of a diameter that was measured. */
  endsMm?: [Vec3, Vec3];
}

/** How a program came by an answer. */
export interface Derivation {
  /** Tells the question from the others that its subtype asks of one scan. */
  subject: string;
  /** The figures and the rule, in a sentence. */
  reasoning: string;
  trace: ToolStep[];
  evidence: TumorEvidence[];
  /** The masks and the thresholds on which the answer depends. */
  labels: string[];
  thresholds: string[];
}

export const SCAN_FIELDS = ['spacing', 'shape', 'sex', 'age', 'scanner', 'contrast'] as const;
export type ScanFields = Partial<Record<(typeof SCAN_FIELDS)[number], string>>;

/** What gives the answer away, and so never goes to a reader. */
export interface TumorDetail {
  kind: 'tumorvqa';
  format: 1;
  qid: string;
  /** The letters that count as right, and the answer that they were given for. Curation may since have changed it. */
  key: { letters: string[]; answer: string | null };
  organs: string[];
  lesion: string | null;
  requiresTools: string[];
  scan: ScanFields;
  /** Null for an imported question. */
  derivation: Derivation | null;
}

export const MAX_OPTIONS = 26;
export const letterOf = (place: number): string => String.fromCharCode(65 + place);

/** The multiple-choice form as DeepTumorVQA writes it, with the options inside the question. */
export function choiceText({ question, choiceStem, options }: TumorQuestion): string | null {
  const listed = options.map((option, place) => `${letterOf(place)}: ${option}`);
  return options.length === 0 ? null : [choiceStem ?? question, ...listed].join(' ');
}

/** Options would give a free-text answer away, so that form leaves them on the server. */
export function inForm<Asked extends TumorQuestion>(asked: Asked, form: TumorForm): Asked {
  const shown = { ...asked };
  delete shown.choiceStem;
  return form === 'choice' && asked.options.length > 1
    ? { ...shown, question: asked.choiceStem ?? asked.question }
    : { ...shown, options: [] };
}

export const isCount = ({ subtype }: Pick<TumorQuestion, 'subtype'>): boolean => /\bcount/.test(subtype);

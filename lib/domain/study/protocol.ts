import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';

export interface Protocol {
  rubric: RubricItem[];
  /** Whether readers may run DeltaMed. Each showing is recorded. */
  deltaMed: 'on' | 'off';
  /** Whether readers see the patient's clinical notes. Off unless set. */
  clinicalNotes?: 'on' | 'off';
}

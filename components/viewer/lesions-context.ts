import { createContext } from 'react';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { GrowthRule } from '@/lib/domain/measurement/growth';

/** The lesions of the read that is open, for the viewer's bar and the forms. */
export interface Lesions {
  /** In the order of their numbers. */
  all: Evidence[];
  /** The ids of those that a response holds. The rest are kept only in this browser. */
  attachedIds: Set<string>;
  intervalDays: number | null;
  rule: GrowthRule | null;
  show(evidence: Evidence): void;
  /** Keeps a lesion in the list when the last response lets go of it. */
  retain(evidence: Evidence): void;
  remove(evidence: Evidence): void;
  /** Null when there is nothing to undo or redo. */
  undo: (() => void) | null;
  redo: (() => void) | null;
}

/** Null outside a read. */
export const LesionsContext = createContext<Lesions | null>(null);

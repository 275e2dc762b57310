import { Check as Tick, CircleAlert, Minus, Plus, X } from 'lucide-react';
import type { Check } from '@/lib/domain/benchmarks/finebench/score-report';

export const OUTCOMES = {
  right: { word: 'Right', Icon: Tick, text: 'text-good', mark: 'bg-good/25' },
  partly: {
    word: 'Partly',
    Icon: CircleAlert,
    text: 'text-warn',
    mark: 'bg-warn/25 underline decoration-warn decoration-dotted',
  },
  wrong: {
    word: 'Wrong',
    Icon: X,
    text: 'text-bad',
    mark: 'bg-bad/25 underline decoration-bad decoration-wavy',
  },
  missing: {
    word: 'Missing',
    Icon: Minus,
    text: 'text-accent',
    mark: 'bg-accent/25 underline decoration-accent decoration-dashed',
  },
  invented: {
    word: 'Invented',
    Icon: Plus,
    text: 'text-bad',
    mark: 'bg-bad/25 underline decoration-bad decoration-double',
  },
};
export type Outcome = keyof typeof OUTCOMES;

/** A claim is the candidate's own, checked against the reference. */
export function outcomeOf({ credit, answer }: Check, isClaim: boolean): Outcome {
  if (credit > 0) return credit === 1 ? 'right' : 'partly';
  if (isClaim) return answer === null || answer === 'no' ? 'invented' : 'wrong';
  return answer === null ? 'missing' : 'wrong';
}

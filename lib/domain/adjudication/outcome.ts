import type { ResponseValue } from '@/lib/domain/study/response';
import type { Judged } from './part';
import { commonGround, isAgreed, partsOf } from './parts';

export interface ComparedRead {
  assignmentId: string;
  revision: number;
  value: ResponseValue;
}

/** `waiting`: reads are still to come, or there are none. `agreed` includes a single read. */
export type Outcome =
  | { state: 'waiting' | 'disputed' | 'escalated'; value: null }
  | { state: 'agreed' | 'decided'; value: ResponseValue };
export type OutcomeState = Outcome['state'];

export const basisOf = (reads: ComparedRead[]): string[] =>
  reads.map(({ assignmentId, revision }) => `${assignmentId}:${revision}`).sort();

const isEscalated = (value: ResponseValue): boolean =>
  value.kind === 'curation' && value.verdict === 'escalated';

function allAgree(judged: Judged, values: ResponseValue[]): boolean {
  return partsOf(judged, values).every((part) => isAgreed(part, values));
}

/** A decision stands unless a read that it was not made on goes against it. Then the item is in dispute again. */
export function outcomeOf(
  judged: Judged,
  reads: ComparedRead[],
  areAllIn: boolean,
  decision: { value: ResponseValue; basis: string[] } | null,
): Outcome {
  if (decision) {
    const unseen = reads
      .filter((read) => !decision.basis.includes(basisOf([read])[0]))
      .map(({ value }) => value);
    if ([decision.value, ...unseen].some(isEscalated)) return { state: 'escalated', value: null };
    return unseen.every((value) => allAgree(judged, [decision.value, value]))
      ? { state: 'decided', value: decision.value }
      : { state: 'disputed', value: null };
  }
  const values = reads.map(({ value }) => value);
  if (!areAllIn || values.length === 0) return { state: 'waiting', value: null };
  if (values.some(isEscalated)) return { state: 'escalated', value: null };
  return allAgree(judged, values)
    ? { state: 'agreed', value: commonGround(judged, values) }
    : { state: 'disputed', value: null };
}

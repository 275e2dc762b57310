import type { BulkRequest } from '@/lib/contracts/curation';
import type { Transaction } from '../db/transaction';
import type { Reach, ReachedCase } from './scope';

/** A bulk action at some of its cases. What does the step returns how many things it changed. */
export interface BulkStep {
  tx: Transaction;
  id: string;
  actorId: string;
  request: BulkRequest;
  reach: Reach;
  cases: ReachedCase[];
}

/** The statuses that a verdict leaves as they are. An edited question is accepted already, in its new wording. */
export const keptBy = (verdict: string | null): (string | null)[] =>
  verdict === 'accepted' ? [verdict, 'edited'] : [verdict];

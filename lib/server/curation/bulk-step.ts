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

import type { User } from '@/lib/contracts/accounts';

export interface Actor {
  user: User | null;
  /** The command line. Whoever can read the data folder already holds everything in it. */
  isOperator: boolean;
  /** The request came from this machine, and not through a proxy. */
  isLocal: boolean;
}

export const OPERATOR: Actor = { user: null, isOperator: true, isLocal: true };

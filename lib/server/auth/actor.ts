import type { User } from '@/lib/contracts/accounts';

/** A browser's session that has not ended. */
export interface LiveSession {
  id: string;
  user: User;
  createdAt: Date;
  activeAt: Date;
  expiresAt: Date;
  /** Then the actor has no user yet. */
  awaitsCode: boolean;
}

export interface TokenScope {
  id: string;
  access: 'read' | 'write';
  /** Null for all of its owner's studies. */
  studyId: string | null;
}

export interface Actor {
  user: User | null;
  /** The command line. Whoever can read the data folder already holds everything in it. */
  isOperator: boolean;
  /** The request came from this machine, and not through a proxy. */
  isLocal: boolean;
  session?: LiveSession;
  /** Set where an API token stands for the user. */
  token?: TokenScope;
}

export const OPERATOR: Actor = { user: null, isOperator: true, isLocal: true };

import type { Endpoint } from '@/lib/contracts/endpoint';
import type { Assignment } from '@/lib/contracts/reading';
import type { TestApp } from '../test-app';
import type { TestClient } from '../test-client';

export const MEMBERS = ['physician', 'peer', 'annotator', 'pi'];
export const SIGNED_IN = [...MEMBERS, 'otherPi', 'otherPhysician', 'administrator'];

/** A study with one case and a person in each role, beside a second study. Each file of rules gets its own. */
export interface Fixture {
  installation: TestApp;
  people: Record<string, TestClient>;
  studyId: string;
  otherStudyId: string;
  caseId: string;
  importId: string;
  peerId: string;
  piId: string;
  /** The physician's. */
  read: Assignment;
}

/** An endpoint, a well-formed input (made once, for all callers), and who gets past its authorisation. */
export type Rule = [Endpoint, (fixture: Fixture) => object | Promise<object>, string[]];

/** What each `*.rules.ts` exports. `open` is what anyone may call. */
export interface Rules {
  rules: Rule[];
  open?: Endpoint[];
}

export const inStudy = ({ studyId }: Fixture) => ({ studyId });
export const inImport = ({ importId }: Fixture) => ({ importId });
export const inRead = ({ read }: Fixture) => ({ assignmentId: read.id });

import type { z } from 'zod';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import type { Transaction } from '../db/transaction';
import type { Model } from '../language-model/model';

/** What succeeds or fails as one. `key` is an id, and holds no patient's text. */
export interface Unit {
  key: string;
  caseId: string;
}

export interface TaskJob<Options> {
  id: string;
  studyId: string;
  actorId: string | null;
  subject: string;
  options: Options;
  provenance: TextProvenance;
  /** The study's, as it was when the job began. */
  lexicon: Lexicon;
}

export interface Setting<Options> {
  options: Options;
  lexicon: Lexicon;
}

export interface Result<Input, Output> {
  unit: Unit;
  input: Input;
  output: Output;
}

/** Work on text that either engine can do. An InputError or a ModelError fails its unit, and the job goes on. */
export interface TextTask<Options = unknown, Input = unknown, Output = unknown> {
  /** Stored with each job and output, so it never changes. */
  name: string;
  /** They are stored as they were sent, and parsed again whenever the job is taken up. */
  options: z.ZodType<Options>;
  /** Checks beyond being a PI of the study, such as blinding, or that the subject is the study's own. */
  authorise?(db: Transaction, actor: Actor, job: TaskJob<Options>): Promise<void>;
  /** What is left to do, in order. */
  units(db: Transaction, job: TaskJob<Options>): Promise<Unit[]>;
  /** Makes what the job is to fill, such as a run, just before the job is stored. What it gives joins the options. */
  open?(app: App, job: TaskJob<Options>, units: Unit[]): Promise<Partial<Options>>;
  /** In the transaction that creates the job. */
  begin?(tx: Transaction, job: TaskJob<Options>): Promise<void>;
  /** An input for each unit, in their order; null skips one. An endpoint's units come singly. */
  load(app: App, job: TaskJob<Options>, units: Unit[], signal: AbortSignal): Promise<(Input | null)[]>;
  /** It runs on a thread, so its input and output are plain data. Raise the version when outputs would change. */
  builtIn?: { version: string; run(input: Input, setting: Setting<Options>): Output };
  model?: {
    promptVersion: string;
    needsImages?: boolean;
    run(input: Input, model: Model, setting: Setting<Options>): Promise<Output>;
  };
  /** In the transaction that marks the units done, so each is stored once. */
  store(tx: Transaction, job: TaskJob<Options>, results: Result<Input, Output>[]): Promise<void>;
  /** When no unit is pending, and again after failed ones were retried. It must be safe to run twice. */
  finish?(app: App, job: TaskJob<Options>, signal: AbortSignal): Promise<void>;
}

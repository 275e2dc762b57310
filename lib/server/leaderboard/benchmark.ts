import type { ToJudge } from '@/lib/contracts/judging';
import type { OpenEncoder } from '@/lib/domain/encoders/encoder';
import type { PredictionRow } from '@/lib/domain/leaderboard/join';
import type {
  BenchmarkId,
  Judgement,
  Metric,
  Options,
  ScoringOption,
  Tally,
} from '@/lib/domain/leaderboard/tally';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { ItemContent, ItemKind } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { Entry } from '@/lib/formats/release/benchmark-files';
import type { Transaction } from '../db/transaction';

/** What one prediction answers: a pair of scans, a report or a question. */
export interface Unit<Reference = unknown> {
  /** The same in every release and under either naming, such as the item's id. */
  id: string;
  caseId: string;
  /** A short title in lists. */
  name: string;
  /** What a predictions file may call it. */
  keys: string[];
  itemIds: string[];
  reference: Reference;
}

/** One case's items of one kind: only those that the release includes, and none that a model wrote. */
export interface ScoredEntry extends Entry {
  caseId: string;
}

export interface Pair<Reference, Prediction> {
  reference: Reference;
  /** Null where it is missing, or its call failed. */
  prediction: Prediction | null;
  /** In a row of readers, whose answer it is. */
  readerId?: string;
}

export interface Scoring<Setting> {
  options: Options;
  /** The study's. */
  lexicon: Lexicon;
  setting: Setting;
  openEncoder: OpenEncoder;
  /** A sentence for the run's page, such as why a metric is absent. No patient's text. */
  note(sentence: string): void;
  progress(fraction: number): void;
}

/**
 * How a benchmark is scored. `read`, `measure` and `tally` run on a worker thread. References, predictions and
 * details are stored as JSON, so later versions must go on reading each of their shapes.
 */
export interface Benchmark<Reference = unknown, Prediction = unknown, Detail = unknown, Setting = unknown> {
  id: BenchmarkId;
  /** Raised whenever the same input would get another score. */
  version: string;
  kinds: ItemKind[];
  /** In the singular: "question". */
  unitName: string;
  /** A sentence on what a predictions file holds. */
  fileHelp: string;
  options: ScoringOption[];
  /** Units can share a key, and then take its rows in order. */
  repeatsInOrder?: boolean;

  /** What scoring needs besides the release, as plain data. */
  load?(db: Transaction, of: { studyId: string; releaseId: string; caseIds?: string[] }): Promise<Setting>;
  /** One patient's units. It is called with pseudonyms, and with the source's names to join a file that has those. */
  unitsOf(patient: ScoredEntry[], setting: Setting): Unit<Reference>[];
  /** What a model was asked, where that can change between releases. An answer is carried over only if it has not. */
  asked?(reference: Reference): unknown;
  /** Throws an InputError for a file that cannot be used. */
  read(
    bytes: Uint8Array,
    name: string,
  ): Promise<{ rows: PredictionRow<Prediction | null>[]; notes: string[] }>;
  /** One reader's answers to a unit's items, by item id, for the rows of readers. Null if they make no prediction. */
  fromReader?(reference: Reference, answers: ReadonlyMap<string, ResponseValue>): Prediction | null;
  /** A prediction as items that physicians can rate in the reading room, blind to its model. */
  toRate?(prediction: Prediction): ItemContent[];
  /** Or else as answers that they judge against the reference. Each vote is a person's judgement of that part. */
  toJudge?(reference: Reference, prediction: Prediction): ToJudge;

  /** The slow part, done once: a detail for each pair, from which `tally` counts and the drill-down draws. */
  measure(pairs: Pair<Reference, Prediction>[], scoring: Scoring<Setting>): Promise<Detail[]>;
  /** The fast part, done again whenever a unit gets a judgement. */
  tally(
    unit: Pair<Reference, Prediction> & { detail: Detail },
    judgements: Judgement[],
    options: Options,
  ): Tally[];
  /** The first ranks the leaderboard. `sums` names what the run's tallies hold, for metrics such as one a judge. */
  metrics(options: Options, sums: string[]): Metric[];
}

import type { Category } from '@/lib/domain/agreement/statistic';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import type { CaseFlow, Design, FlagReason, Purpose } from '@/lib/domain/study/design';
import type { ItemKind } from '@/lib/domain/study/item';
import type { PlantKind } from '@/lib/domain/study/planted';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { ReaderRole } from '@/lib/domain/study/roles';
import type { Field } from './fields';

export interface Reader {
  id: string;
  name: string;
  /** What a publication calls them. */
  code: string;
  simulated: boolean;
  specialty: string | null;
  seniority: string | null;
  experienceYears: number | null;
}

export interface StudyCase {
  id: string;
  number: number;
  /** The pseudonym. */
  patient: string;
  synthetic: boolean;
  /** It is a main case of the newest protocol's sample. */
  sampled: boolean;
}

/** What was judged: a version of an item, or one event of it. */
export interface Subject {
  /** The same for every reader of it. */
  unit: string;
  /** What tells it from the case's other units, for people. */
  label: string;
  kind: ItemKind;
  model: string | null;
  /** Spatial categories, a finding and an attribute, or change types. */
  categories: readonly string[];
  /** A choice question's options. */
  choices?: readonly string[];
}

/** One value that a reader gave. It is also a row for the statistics. */
export interface Rating {
  unit: string;
  rater: string;
  value: Category;
  cluster: string;
  field: Field;
  subject: Subject;
  read: Read;
}

/** A reader's events for one item: those that they kept, and those that they added. */
export interface EventList {
  subject: Subject;
  read: Read;
  /** By place in the given list; null where the reader rejected it. */
  kept: (ChangeEvent | null)[];
  added: ChangeEvent[];
}

export interface Answers {
  ratings: Rating[];
  eventLists: EventList[];
}

/** All that follows from a submitted read's responses. */
export interface Findings extends Answers {
  /** The responses that the reader gave one by one, and not in bulk. */
  responseCount: number;
  /** Where DeltaMed came after a locked unaided read, the answers after it. */
  revised: Answers | null;
  gold: { subject: Subject; right: number; marked: number }[];
  planted: { kind: PlantKind; caught: boolean } | null;
}

/** Times are milliseconds since 1970. */
export interface Read {
  id: string;
  case: StudyCase;
  readerId: string;
  role: ReaderRole;
  purpose: Purpose;
  protocolId: string;
  startedAt: number | null;
  savedAt: number | null;
  submittedAt: number | null;
  activeSeconds: number;
  /** When the reader saw DeltaMed: never before submitting, `during` the read, or `after` locking it. */
  deltaMed: 'never' | 'during' | 'after';
  withdrawal: 'skipped' | 'readerLeft' | null;
  flagReason: FlagReason | null;
  repeatOfId: string | null;
  /** Empty until it is submitted. */
  findings: Findings;
}

export const NO_FINDINGS: Findings = {
  ratings: [],
  eventLists: [],
  responseCount: 0,
  revised: null,
  gold: [],
  planted: null,
};

export interface FrozenProtocol {
  id: string;
  version: number;
  frozenAt: number;
  protocol: Protocol;
  design: Design | null;
  flow: CaseFlow | null;
}

/** An automatic score for each case, or for each model's output on a case. */
export interface Metric {
  name: string;
  scores: { caseId: string; model: string | null; value: number }[];
}

/** The imported exams, and how many were left out for each reason. */
export interface ExamCounts {
  total: number;
  excluded: { label: string; count: number }[];
}

/** What went with the patients who were withdrawn. */
export interface Withdrawn {
  patients: number;
  exams: number;
  /** Of those exams. */
  examsLeftOut: number;
  cases: number;
  submittedReads: number;
  /** Of those cases, the ones that the newest protocol counted when it was frozen, and that it drew as main cases. */
  casesAtFreeze: number;
  casesInSample: number;
}

export const NONE_WITHDRAWN: Withdrawn = {
  patients: 0,
  exams: 0,
  examsLeftOut: 0,
  cases: 0,
  submittedReads: 0,
  casesAtFreeze: 0,
  casesInSample: 0,
};

export interface StudyFacts {
  name: string;
  /** Oldest first. */
  protocols: FrozenProtocol[];
  readers: Reader[];
  metrics: Metric[];
  withdrawn?: Withdrawn;
}

export interface StudyData extends StudyFacts {
  cases: StudyCase[];
  /** In the order of the cases. */
  reads: Read[];
}

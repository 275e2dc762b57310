import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ItemContent } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { ReaderRole } from '@/lib/domain/study/roles';

/** An item as the readers of one role had it before them. */
export interface Judged {
  role: ReaderRole;
  content: ItemContent;
  referenceAnswer: string | null;
  rubric: RubricItem[];
}

/** One thing on which reads can agree or differ, and which an adjudicator can take from any of them. */
export interface Part<Value = ResponseValue> {
  key: string;
  label: string;
  /** In words. Null where the read does not have this part. */
  said(value: Value): string | null;
  agree(a: Value, b: Value): boolean;
  /** `into`, with this part as `from` has it. */
  take(into: Value, from: Value): Value;
  /** For a part whose absence is an answer too, such as an event that a reader did not add. */
  isAbsent?(value: Value): boolean;
  /** For a part that can agree without being equal. */
  size?(value: Value): number;
  evidence?(value: Value): Evidence[] | undefined;
}

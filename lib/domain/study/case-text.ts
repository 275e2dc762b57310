import type { ChangeEvent, Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import type { SpatialQuestion } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { Timepoint } from '@/lib/domain/imaging/volume';

/** A question with the date that it asks about, and its reference answer, which readers never receive. */
export type Asked<Question> = Question & { timepoint: Timepoint; answer: string | null };

/** All the text that comes with a case. Any part may be absent. */
export interface CaseText {
  sourceReports: Record<Timepoint, Report | null>;
  differenceReport: Report | null;
  /** Null: there is no list to judge. Empty: a list that says that nothing changed. */
  events: ChangeEvent[] | null;
  finebench: Asked<FineBenchQuestion>[];
  spatialvqa: Asked<SpatialQuestion>[];
}

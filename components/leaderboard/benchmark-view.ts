import type { ComponentType } from 'react';
import type { RunDetails } from '@/lib/contracts/leaderboard';
import type { Judgement } from '@/lib/domain/leaderboard/tally';

export interface UnitViewProps<Reference = unknown, Prediction = unknown, Detail = unknown> {
  studyId: string;
  caseId: string;
  reference: Reference;
  /** Null where it is missing, or its call failed. */
  prediction: Prediction | null;
  detail: Detail;
  judgements: Judgement[];
  /** Draws the buttons with which the viewer gives a part a score of their own. The run is then counted again. */
  Overrule: ComponentType<{ part?: string; label: string; choices: { value: number; label: string }[] }>;
}

/** What a benchmark draws on a run's page. */
export interface BenchmarkView {
  /** One unit's drill-down. */
  Unit: ComponentType<UnitViewProps<never, never, never>>;
  /** Below the run's metrics: its judges, its plots, or jobs that start from it. `onChange` loads the run again. */
  Panel?: ComponentType<{ studyId: string; run: RunDetails; onChange(): void }>;
  /** Beside the upload, for a benchmark that can make a run by itself. */
  Start?: ComponentType<{ studyId: string; releaseId: string; onChange(): void }>;
}

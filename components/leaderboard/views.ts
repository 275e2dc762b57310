import type { BenchmarkId } from '@/lib/domain/leaderboard/tally';
import { AnswersPanel } from '../finebench/answers-panel';
import { Checklist } from '../finebench/checklist';
import { AgentPanel } from '../agents/agent-panel';
import { RunEventsPanel, ZeroShotStart } from '../delta/run-panels';
import { SPATIAL_VIEW } from '../spatialvqa/spatial-view';
import { TUMOR_VIEW } from '../tumorvqa/tumor-view';
import type { BenchmarkView } from './benchmark-view';
import { DeltaUnit } from './delta-unit';

export const VIEWS: Partial<Record<BenchmarkId, BenchmarkView>> = {
  delta: { Unit: DeltaUnit, Start: ZeroShotStart, Panel: RunEventsPanel },
  finebench: { Unit: Checklist, Panel: AnswersPanel },
  spatialvqa: SPATIAL_VIEW,
  tumorvqa: { ...TUMOR_VIEW, Start: AgentPanel },
};

import type { BenchmarkId } from '@/lib/domain/leaderboard/tally';
import { RunEventsPanel, ZeroShotStart } from '../delta/run-panels';
import { TUMOR_VIEW } from '../tumorvqa/tumor-view';
import type { BenchmarkView } from './benchmark-view';
import { DeltaUnit } from './delta-unit';

export const VIEWS: Partial<Record<BenchmarkId, BenchmarkView>> = {
  delta: { Unit: DeltaUnit, Start: ZeroShotStart, Panel: RunEventsPanel },
  tumorvqa: TUMOR_VIEW,
};

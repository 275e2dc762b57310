export const ZERO_SHOT_MODES = ['direct', 'twoStage'] as const;
export type ZeroShotMode = (typeof ZERO_SHOT_MODES)[number];

export const ZERO_SHOT_LABELS: Record<ZeroShotMode, string> = { direct: 'direct', twoStage: 'two-stage' };

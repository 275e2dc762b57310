export interface Window {
  widthHu: number;
  levelHu: number;
}

/** In the order of their keys, 1 to 5, as radiologists know them from other viewers. */
export const WINDOW_PRESETS = [
  { name: 'Soft tissue', widthHu: 400, levelHu: 40 },
  { name: 'Lung', widthHu: 1500, levelHu: -600 },
  { name: 'Bone', widthHu: 2500, levelHu: 480 },
  { name: 'Brain', widthHu: 80, levelHu: 40 },
  { name: 'Liver', widthHu: 150, levelHu: 90 },
] as const;

const LUNG_SHARE = 0.2;

/** The lung window for a slice that is largely lung, else soft tissue. */
export function windowFor(sliceHu: ArrayLike<number>): Window {
  let [lung, body] = [0, 0];
  for (let i = 0; i < sliceHu.length; i++) {
    if (sliceHu[i] <= -920) continue;
    body++;
    if (sliceHu[i] < -600) lung++;
  }
  return WINDOW_PRESETS[lung > LUNG_SHARE * body ? 1 : 0];
}

/** Right widens and down darkens, as in other viewers. A narrow window moves in finer steps. */
export function draggedWindow({ widthHu, levelHu }: Window, rightPx: number, downPx: number): Window {
  const huPerPx = Math.max(0.5, widthHu / 400);
  const within = (hu: number, least: number): number => Math.round(Math.min(10_000, Math.max(least, hu)));
  return {
    widthHu: within(widthHu + rightPx * huPerPx, 2),
    levelHu: within(levelHu + downPx * huPerPx, -2000),
  };
}

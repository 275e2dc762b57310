// Abdomens of blocks, whose every volume, length and attenuation is known exactly.
import type { ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import type { AxisOrder } from '@/lib/domain/imaging/reorient';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { matchLesions } from '@/lib/domain/masks/match-lesions';
import { measureMasks } from '@/lib/domain/masks/measure';
import { translationRegistration } from '@/lib/domain/registration/registration';
import { box, maskPhantom, type MaskPhantomOptions, type PhantomStructure, type Shape } from './mask-phantom';

/** From its lowest corner. */
export const block = (corner: Vec3, sizeMm: Vec3): Shape =>
  box(corner.map((mm, axis) => mm + sizeMm[axis] / 2) as Vec3, sizeMm);

export const part = (name: string, hu: number | undefined, ...shapes: Shape[]): PhantomStructure => ({
  name,
  hu,
  shapes,
});

/** Voxels of 2 × 2 × 4 mm, in 160 × 80 × 80 mm. */
export const abdomen = (...structures: PhantomStructure[]): MaskPhantomOptions => ({
  sizeMm: [160, 80, 80],
  spacingMm: [2, 2, 4],
  structures,
});

/** 128 × 24 × 24 mm, which is 73.728 cm³. Its eight segments are 16 mm wide, from x = −64. */
export const LIVER = part('liver', 60, block([-64, -32, -12], [128, 24, 24]));
export const SEGMENTS = Array.from({ length: 8 }, (_, n) =>
  part(`liver_segment_${n + 1}`, undefined, block([-64 + 16 * n, -32, -12], [16, 24, 24])),
);
/** A cube of 4 mm in a segment, at one of its four places. */
export const speck = (segment: number, place = 0): Shape =>
  block([-76 + 16 * segment, -30 + 12 * (place % 2), place < 2 ? -8 : 4], [4, 4, 4]);

/** Each 24 mm a side, which is 13.824 cm³. The patient's left is +x. */
export const KIDNEYS = [
  part('kidney_right', 30, block([-64, 8, -12], [24, 24, 24])),
  part('kidney_left', 30, block([40, 8, -12], [24, 24, 24])),
];
/** A block 4 × 4 mm across in a kidney. */
export const inKidney = (side: 'left' | 'right', lengthMm: number): Shape =>
  block([side === 'left' ? 42 : -62, 12, -4], [lengthMm, 4, 4]);

export const PANCREAS = part('pancreas', 40, block([-30, 0, -12], [60, 16, 24]));

/** Something of everything, as it is at the baseline or three months on. */
export function wholeAbdomen(isFollowup = true): MaskPhantomOptions {
  const lesions = [
    block([-60, -28, -8], [isFollowup ? 12 : 6, 8, 8]),
    speck(3),
    speck(3, 3),
    ...(isFollowup ? [speck(7)] : []),
  ];
  return abdomen(
    LIVER,
    ...SEGMENTS,
    ...KIDNEYS,
    PANCREAS,
    part('spleen', 50, block([-64, -32, 20], [40, 24, 12])),
    part('duodenum', 10, block([-38, 0, -12], [8, 16, 24])),
    part('stomach', 10, block([0, -32, 20], [24, 24, 12])),
    part('colon', -20, block([-64, -32, -32], [128, 12, 12])),
    part('celiac_trunk', 45, block([0, 28, -32], [4, 4, 64])),
    part('superior_mesenteric_artery', 45, block([10, 28, -32], [4, 4, 64])),
    part('veins', 45, block([20, 28, -32], [4, 4, 64])),
    part('liver_lesion', 20, ...lesions),
    part('kidney_cyst', 5, inKidney('left', 8)),
    part('kidney_tumor', 45, inKidney('right', 16)),
    part('pancreatic_pdac', 20, block([-30, 4, -4], [24, 8, 8])),
    part('pancreatic_cyst', 8, block([16, 4, -4], [8, 8, 8])),
    part('pancreatic_pnet', 0),
    part('colon_lesion', 0),
  );
}

function measured(options: MaskPhantomOptions, order?: AxisOrder): Parameters<typeof matchLesions>[0] {
  const { volume, masks } = maskPhantom({ ...options, order });
  return { masks, measurements: measureMasks(volume, masks) };
}

/** The tools' view of a phantom, and of its baseline if it has one. The two lie in the same place. */
export function sceneOf(now: MaskPhantomOptions, earlier?: MaskPhantomOptions, order?: AxisOrder): ToolScene {
  const [followup, baseline] = [measured(now, order), earlier && measured(earlier, order)];
  return {
    imageId: 'phantom',
    timepoint: 'followup',
    measurements: { followup: followup.measurements, baseline: baseline?.measurements },
    matches: baseline && matchLesions(baseline, followup, translationRegistration([0, 0, 0])),
    thresholds: {},
  };
}

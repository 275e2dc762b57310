import { scanFactsSchema } from '@/lib/contracts/imaging';
import type { ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { App } from '../app';
import { lesionMatches, newestMasks } from '../masks/mask-sets';
import { tumorSettings } from './settings';

export interface CaseScene extends Omit<ToolScene, 'timepoint' | 'imageId'> {
  imageIds: Record<Timepoint, string>;
  /** The newest of each date, whether or not it could be used. */
  maskSetIds: (string | null)[];
}

/** It seeds the scan's draws, so it is the same wherever the study is made again. */
export const imageIdIn = (caseNumber: number, scan: { manifestHash: string } | null): string =>
  `case-${caseNumber}-${scan?.manifestHash.slice(0, 8)}`;

/** A case's measured masks and its study's thresholds. A scan whose voxel size is unknown measures nothing. */
export async function caseScene(
  app: App,
  caseId: string,
  kind: MaskKind,
  signal: AbortSignal,
): Promise<CaseScene> {
  const { prisma } = app;
  const scan = { select: { facts: true, manifestHash: true } };
  const found = await prisma.case.findUniqueOrThrow({
    where: { id: caseId },
    include: { baseline: scan, followup: scan },
  });
  const newest = [
    await newestMasks(prisma, found.baselineId, kind),
    await newestMasks(prisma, found.followupId, kind),
  ];
  const [baseline, followup] = TIMEPOINTS.map((timepoint, place) =>
    newest[place] && !scanFactsSchema.parse(found[timepoint]?.facts).spacingUnknown ? newest[place] : null,
  );
  return {
    imageIds: {
      baseline: imageIdIn(found.number, found.baseline),
      followup: imageIdIn(found.number, found.followup),
    },
    maskSetIds: newest.map((set) => set?.id ?? null),
    measurements: { baseline: baseline?.measurements, followup: followup?.measurements },
    matches: baseline && followup && (await lesionMatches(app, found, baseline, followup, signal)),
    thresholds: (await tumorSettings(prisma, found.studyId)).thresholds,
  };
}

export const sceneAt = (
  { imageIds, measurements, matches, thresholds }: CaseScene,
  timepoint: Timepoint,
): ToolScene => ({
  imageId: imageIds[timepoint],
  timepoint,
  measurements,
  matches,
  thresholds,
});

/** What the tools answer from. Null where that date has no masks of the kind. The caller authorises. */
export async function toolScene(
  app: App,
  caseId: string,
  timepoint: Timepoint,
  kind: MaskKind,
  signal: AbortSignal,
): Promise<ToolScene | null> {
  const scene = await caseScene(app, caseId, kind, signal);
  return scene.measurements[timepoint] ? sceneAt(scene, timepoint) : null;
}

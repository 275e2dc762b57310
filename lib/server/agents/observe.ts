import { CROP_WINDOW } from '@/lib/domain/benchmarks/tumorvqa/tools/crops';
import { callTool, type ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { SliceView } from '@/lib/formats/masks/slice-png';
import type { App } from '../app';
import type { Observation } from './react-loop';

const SIDE_PX = 512;
const WINDOW = { levelHu: CROP_WINDOW.windowCentreHu, widthHu: CROP_WINDOW.windowWidthHu };

export interface Sight {
  app: App;
  caseId: string;
  signal: AbortSignal;
}

export async function scanOf(
  { app, caseId }: Sight,
  timepoint: Timepoint,
): Promise<{ manifestHash: string; sliceCount: number } | null> {
  const found = await app.prisma.case.findUnique({
    where: { id: caseId },
    include: { baseline: true, followup: true },
  });
  const manifestHash = found?.[timepoint]?.manifestHash;
  return manifestHash
    ? { manifestHash, sliceCount: (await app.store.manifest(manifestHash)).grid.size[2] }
    : null;
}

/** Axial slices in the soft-tissue window. */
export async function picturesOf(
  sight: Sight,
  timepoint: Timepoint,
  views: Pick<SliceView, 'slice' | 'box'>[],
): Promise<Uint8Array[]> {
  const { app, signal } = sight;
  const scan = await scanOf(sight, timepoint);
  if (!scan) throw new InputError('The question’s scan has not been imported.');
  const drawn = views.map((view) => ({ ...view, window: WINDOW, sidePx: SIDE_PX }));
  return app.runTask(
    'drawViews',
    { store: app.store.place, manifestHash: scan.manifestHash, views: drawn },
    { signal },
  );
}

/** One call of a tool, with the picture that it shows, if any. */
export async function observe(
  sight: Sight,
  scene: ToolScene,
  tool: string,
  given: unknown,
): Promise<Observation> {
  const { result, crop } = callTool(scene, tool, given);
  if (!crop) return { result };
  const { slice, columns, rows } = crop;
  const [png] = await picturesOf(sight, crop.timepoint, [
    { slice, box: { min: [columns[0], rows[0], slice], max: [columns[1], rows[1], slice] } },
  ]);
  return { result, image: { caption: `The crop of ${String(result.organ_queried)}:`, png } };
}

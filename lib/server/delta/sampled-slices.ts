import type { ZeroShotOptions } from '@/lib/contracts/delta';
import { framesOf } from '@/lib/domain/agents/setups';
import type { PromptImage } from '@/lib/domain/prompt';
import { WINDOW_PRESETS } from '@/lib/domain/viewing/windows';
import type { App } from '../app';

const SIDE_PX = 512;
const [SOFT_TISSUE, LUNG] = WINDOW_PRESETS;
const WINDOWS = { lung: [LUNG], softTissue: [SOFT_TISSUE], both: [LUNG, SOFT_TISSUE] };

/** A scan's evenly spaced slices, from the head down, as a vision-language model is shown them. */
export async function sampledSlices(
  { store, runTask }: Pick<App, 'store' | 'runTask'>,
  manifestHash: string,
  options: Pick<ZeroShotOptions, 'slices' | 'window'>,
  signal: AbortSignal,
): Promise<PromptImage[]> {
  const slices = framesOf((await store.manifest(manifestHash)).grid.size[2], options.slices);
  const views = slices.flatMap((slice, place) =>
    WINDOWS[options.window].map((window) => ({
      slice,
      window,
      sidePx: SIDE_PX,
      caption: `Slice ${place + 1} of ${slices.length}, ${window.name.toLowerCase()} window.`,
    })),
  );
  const pictures = await runTask('drawViews', { store: store.place, manifestHash, views }, { signal });
  return pictures.map((png, at) => ({ caption: views[at].caption, png }));
}

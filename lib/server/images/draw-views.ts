import { decodeFrame } from '@/lib/formats/frames/frame-codec';
import { slicePng, type SliceView } from '@/lib/formats/masks/slice-png';
import type { BlobPlace } from '../storage/blob-store';
import { ScanStore } from '../storage/scan-store';

/** Pictures of some of a stored scan's slices. Only those are decoded. */
export async function drawViews(input: {
  store: BlobPlace;
  manifestHash: string;
  views: SliceView[];
}): Promise<Uint8Array[]> {
  const store = new ScanStore(input.store);
  const manifest = await store.manifest(input.manifestHash);
  const [columns, rows] = manifest.grid.size;
  const pictures = [];
  for (const view of input.views) {
    const frame = await store.frame(manifest, view.slice);
    if (!frame) throw new Error(`The stored scan ${input.manifestHash} lacks slice ${view.slice + 1}.`);
    const hu = await decodeFrame(frame.bytes);
    pictures.push(
      slicePng({ grid: { ...manifest.grid, size: [columns, rows, 1] }, hu }, { ...view, slice: 0 }),
    );
  }
  return pictures;
}

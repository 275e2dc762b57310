import { decodeFrame } from '@/lib/formats/frames/frame-codec';

/** Each stored frame's voxels, little-endian. */
export async function decodeSlices({ frames }: { frames: Uint8Array[] }): Promise<Uint8Array[]> {
  const slices = [];
  for (const frame of frames) slices.push(new Uint8Array((await decodeFrame(frame)).buffer));
  return slices;
}

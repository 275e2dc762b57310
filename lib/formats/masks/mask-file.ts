// A stored mask set: one zlib stream of a JSON header's length, the header, and each structure's run bounds as
// differences from the bound before. All numbers are little-endian uint32.
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { z } from 'zod';
import { gridSchema } from '@/lib/contracts/imaging';
import type { MaskSet } from '@/lib/domain/masks/mask-set';

const headerSchema = z.object({
  formatVersion: z.literal(1),
  grid: gridSchema,
  structures: z.array(z.object({ name: z.string(), bounds: z.int() })),
});

export function encodeMasks({ grid, structures }: MaskSet): Uint8Array {
  const listed = structures.map(({ name, runs }) => ({ name, bounds: runs.length }));
  const header = strToU8(
    JSON.stringify({ formatVersion: 1, grid, structures: listed } satisfies z.infer<typeof headerSchema>),
  );
  const bytes = new Uint8Array(4 + header.length + 4 * listed.reduce((sum, { bounds }) => sum + bounds, 0));
  const view = new DataView(bytes.buffer);
  view.setUint32(0, header.length, true);
  bytes.set(header, 4);
  let at = 4 + header.length;
  for (const { runs } of structures)
    for (let r = 0; r < runs.length; r++, at += 4)
      view.setUint32(at, runs[r] - (r > 0 ? runs[r - 1] : 0), true);
  return zlibSync(bytes);
}

export function decodeMasks(packed: Uint8Array): MaskSet {
  const bytes = unzlibSync(packed);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 4 + view.getUint32(0, true);
  const { grid, structures } = headerSchema.parse(JSON.parse(strFromU8(bytes.subarray(4, at))));
  return {
    grid,
    structures: structures.map(({ name, bounds }) => {
      const runs = new Uint32Array(bounds);
      for (let r = 0, bound = 0; r < bounds; r++, at += 4) runs[r] = bound += view.getUint32(at, true);
      return { name, runs };
    }),
  };
}

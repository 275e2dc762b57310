const HEAD = /(?<![a-z])(head|brain|skull|cranial|cranium|cerebral|sinus)/i;
const TRUNK = /(?<![a-z])(chest|thora|torax|lung|pulm|body|abd|pelvi|pancrea|liver|head.?first)/i;
const [TISSUE_HU, BONE_HU, SCALP_MM] = [-300, 500, 25];

/** By a scan's body part and descriptions. */
export function namedAsHead(words: (string | null)[]): boolean {
  const text = words.join(' ');
  return HEAD.test(text) && !TRUNK.test(text);
}

export interface AxialSlice {
  hu: Int16Array;
  columns: number;
  rows: number;
  pixelMm: [number, number];
}

/** Whether the slice shows a skull: as wide as a head, with bone just under the skin on both sides and no lung. */
export function looksLikeHead({ hu, columns, rows, pixelMm }: AxialSlice): boolean {
  const reach = Math.ceil(SCALP_MM / pixelMm[0]);
  const hasBone = (values: Int16Array): boolean => values.some((value) => value > BONE_HU);
  let [skullRows, widestMm] = [0, 0];
  for (let j = 0; j < rows; j++) {
    // The longest run of tissue passes over a head rest, and is cut short by lung.
    let [start, best] = [0, hu.subarray(0, 0)];
    const row = hu.subarray(j * columns, (j + 1) * columns);
    for (let i = 0; i <= columns; i++) {
      if (i < columns && row[i] > TISSUE_HU) continue;
      if (i - start > best.length) best = row.subarray(start, i);
      start = i + 1;
    }
    const widthMm = best.length * pixelMm[0];
    widestMm = Math.max(widestMm, widthMm);
    if (widthMm > 90 && hasBone(best.subarray(0, reach)) && hasBone(best.subarray(-reach))) skullRows++;
  }
  return widestMm < 200 && skullRows * pixelMm[1] > 70;
}

/**
 * A lot from 0 to 2³¹ − 1 that depends only on the seed and the names. Unlike a stream of random numbers,
 * it leaves every other draw as it was when a case or a reader is added. FNV-1a, then MurmurHash3's finish.
 */
export function lot(seed: number, ...names: (string | number)[]): number {
  const text = `${seed}/${names.join('/')}`;
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 1;
}

export const LOTS = 2 ** 31;

export const inOrderOf = <Thing>(things: readonly Thing[], key: (thing: Thing) => number): Thing[] =>
  things
    .map((thing) => ({ thing, key: key(thing) }))
    .sort((a, b) => a.key - b.key)
    .map(({ thing }) => thing);

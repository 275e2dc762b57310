import { TOKENS_AT_ONCE } from './write-report';

/** What a package asks of a machine. */
export interface Needs {
  weightBytes: number;
  largestFileBytes: number;
  cacheBytes: number;
}

/** What a browser says of its machine; null where it does not say, or has no real GPU. */
export interface Machine {
  memoryBytes: number | null;
  gpuBufferBytes: number | null;
}

interface Sizes {
  files: Record<string, { bytes: number }>;
  prompt: { before: number[]; after: number[]; scanTokens: number };
  generation: { mostTokens: number };
  cache: { layers: number; heads: number; headSize: number };
}

/** Chrome allows no larger buffer. */
export const LARGEST_FILE_BYTES = 2e9;
/** WebAssembly addresses 4 GiB, and the runtime needs some of that to work in. */
const WASM_BYTES = 3.2e9;
/** While it loads, a weight is held as a file and in the runtime. */
const COPIES = 2;

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

export function needsOf({ files, prompt, generation, cache }: Sizes): Needs {
  const sizes = Object.values(files).map(({ bytes }) => bytes);
  const tokens = prompt.before.length + prompt.scanTokens + prompt.after.length + generation.mostTokens;
  // Keys and values, in four bytes each, before a step and after it.
  const bytesAToken = 2 * 4 * 2 * cache.layers * cache.heads * cache.headSize;
  return {
    weightBytes: sizes.reduce((sum, bytes) => sum + bytes, 0),
    largestFileBytes: Math.max(...sizes),
    cacheBytes: bytesAToken * (tokens + TOKENS_AT_ONCE),
  };
}

/** Why the package cannot run on this back end, or null. No tensor is larger than the file that holds it. */
export function shortfall(needs: Needs, machine: Machine, backend: 'webgpu' | 'wasm'): string | null {
  const { weightBytes, largestFileBytes, cacheBytes } = needs;
  const peakBytes = COPIES * weightBytes + cacheBytes;
  if (machine.memoryBytes !== null && peakBytes > machine.memoryBytes) {
    return `It needs about ${gigabytes(peakBytes)} of memory, and this computer has ${gigabytes(machine.memoryBytes)}.`;
  }
  if (backend === 'wasm') {
    return weightBytes + cacheBytes > WASM_BYTES
      ? `It needs ${gigabytes(weightBytes + cacheBytes)}, and without a GPU a browser has room for ${gigabytes(WASM_BYTES)}.`
      : null;
  }
  if (machine.gpuBufferBytes === null) return 'This browser offers no GPU.';
  return largestFileBytes > machine.gpuBufferBytes
    ? `It needs ${gigabytes(largestFileBytes)} in one piece, and this GPU allows ${gigabytes(machine.gpuBufferBytes)}.`
    : null;
}

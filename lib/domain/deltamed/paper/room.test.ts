import { describe, expect, it } from 'vitest';
import { needsOf, shortfall } from './room';

const needs = needsOf({
  files: { a: { bytes: 1.8e9 }, b: { bytes: 1.4e9 } },
  prompt: { before: [1], after: [2], scanTokens: 358 },
  generation: { mostTokens: 512 },
  cache: { layers: 34, heads: 4, headSize: 256 },
});

describe('shortfall', () => {
  it('counts two caches of keys and values', () => {
    expect(needs.cacheBytes).toBe(1000 * 34 * 4 * 256 * 16);
  });

  it.each([
    [{ memoryBytes: 4e9, gpuBufferBytes: 4e9 }, 'webgpu', /7\.0 GB of memory, and this computer has 4\.0/],
    [{ memoryBytes: null, gpuBufferBytes: 1e9 }, 'webgpu', /1\.8 GB in one piece, and this GPU allows 1\.0/],
    [{ memoryBytes: null, gpuBufferBytes: null }, 'wasm', /3\.8 GB, and without a GPU/],
  ] as const)('says what %o lacks on %s', (machine, backend, reason) => {
    expect(shortfall(needs, machine, backend)).toMatch(reason);
  });

  it('lets a package run where it fits', () => {
    expect(shortfall(needs, { memoryBytes: null, gpuBufferBytes: 2e9 }, 'webgpu')).toBeNull();
  });
});

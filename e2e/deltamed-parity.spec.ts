import { readFile } from 'node:fs/promises';
import { expect, test, type Page } from '@playwright/test';
import type { Backend } from '@/lib/contracts/deltamed';
import type { PhantomPage } from './deltamed-parity.page';
import { serveModel, type ModelSite } from './deltamed-parity.server';
import type { ParityReply } from './deltamed-parity.worker';

const TOLERANCE = 1e-3;
/** The graph's convolutions. Fewer shaders than this would mean that some ran on the CPU. */
const CONVOLUTIONS = 17;
const WEBGPU_RUNTIME = '/ort/ort-wasm-simd-threaded.asyncify.mjs';

let site: ModelSite;
test.beforeEach(async () => {
  site = await serveModel();
});
test.afterEach(() => site.close());

function answerOn(page: Page, backend: Backend): Promise<ParityReply> {
  return page.evaluate(
    (chosen) =>
      new Promise<ParityReply>((resolve, reject) => {
        const worker = new Worker('/e2e/deltamed-parity.worker.ts', { type: 'module' });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(chosen);
      }),
    backend,
  );
}

function largestDifference(a: number[], b: number[]): number {
  expect(a).toHaveLength(b.length);
  return Math.max(...a.map((value, at) => Math.abs(value - b[at])));
}

async function runOnPhantom(page: Page, cancelAtStage?: string) {
  await page.goto(site.url);
  return page.evaluate((stage) => (globalThis as unknown as PhantomPage).runOnPhantom(stage), cancelAtStage);
}

test('WebGPU, WASM and PyTorch agree on the shipped weights', async ({ page }) => {
  const fixture = JSON.parse(await readFile('workers/deltamed-parity.fixture.json', 'utf8'));
  await page.goto(site.url);
  const wasm = await answerOn(page, 'wasm');
  const webgpu = await answerOn(page, 'webgpu');

  expect(wasm.dispatches).toBe(0);
  expect(webgpu.dispatches).toBeGreaterThanOrEqual(CONVOLUTIONS);
  const differences = {
    wasmToPytorch: largestDifference(wasm.answer, fixture.probabilities),
    webgpuToPytorch: largestDifference(webgpu.answer, fixture.probabilities),
    webgpuToWasm: largestDifference(webgpu.answer, wasm.answer),
  };
  console.log(`Largest differences: ${JSON.stringify(differences)}`);
  expect(Math.max(...Object.values(differences))).toBeLessThan(TOLERANCE);
});

test('when WebGPU fails on a page without threads, the worker still finds a nodule on WASM', async ({
  page,
}) => {
  site.isolated = false;
  site.claimRealGpu = true;
  site.missing.add(WEBGPU_RUNTIME);
  expect(await runOnPhantom(page)).toMatchObject({
    backend: 'wasm',
    threads: 1,
    events: [{ type: 'NEW', text: 'lung nodule in the right middle zone' }],
  });
  expect(site.requested).toContain(WEBGPU_RUNTIME);
});

test('cancelling ends the worker', async ({ page }) => {
  await expect(runOnPhantom(page, 'Searching the lungs')).rejects.toThrow('Cancelled by the reader.');
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a missing worker or model gets a clear message', async ({ page }) => {
  site.missing.add('/models/deltamed-compact/model.onnx');
  await expect(runOnPhantom(page)).rejects.toThrow(/could not be downloaded .* answered 404/);
  site.missing.add('/workers/deltamed.worker.ts');
  await expect(runOnPhantom(page)).rejects.toThrow('its script did not load');
});

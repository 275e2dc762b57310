import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { build } from 'esbuild';
import type { Backend } from '@/lib/contracts/deltamed';
import type { ParityReply } from './deltamed-parity.worker';

const TOLERANCE = 1e-3;
/** The graph's convolutions. Fewer shaders than this would mean that some ran on the CPU. */
const CONVOLUTIONS = 14;
const TYPES: Record<string, string> = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

let server: Server;

test.beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: ['e2e/deltamed-parity.worker.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const content = async (url: string) => {
    if (url === '/') return '<title>Parity</title>';
    if (url === '/worker.js') return outputFiles[0].contents;
    const folder = url.startsWith('/ort/')
      ? 'node_modules/onnxruntime-web/dist'
      : 'public/models/deltamed-compact';
    return readFile(path.join(folder, path.basename(url)));
  };
  server = createServer(({ url = '/' }, response) => {
    const headers = {
      'Content-Type': TYPES[path.extname(url)] ?? 'application/octet-stream',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    };
    content(url).then(
      (body) => response.writeHead(200, headers).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
});

test.afterAll(() => {
  server.close();
});

function runInWorker(page: Page, backend: Backend): Promise<ParityReply> {
  return page.evaluate(
    (chosen) =>
      new Promise<ParityReply>((resolve, reject) => {
        const worker = new Worker('/worker.js', { type: 'module' });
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

test('WebGPU, WASM and PyTorch agree on the shipped weights', async ({ page }) => {
  const pytorch: number[] = JSON.parse(
    await readFile('workers/deltamed-parity.fixture.json', 'utf8'),
  ).probabilities;
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const wasm = await runInWorker(page, 'wasm');
  const webgpu = await runInWorker(page, 'webgpu');

  expect(wasm.dispatches).toBe(0);
  expect(webgpu.dispatches).toBeGreaterThanOrEqual(CONVOLUTIONS);
  const differences = {
    wasmToPytorch: largestDifference(wasm.answer, pytorch),
    webgpuToPytorch: largestDifference(webgpu.answer, pytorch),
    webgpuToWasm: largestDifference(webgpu.answer, wasm.answer),
  };
  console.log('Largest differences:', differences, `with ${webgpu.dispatches} shaders`);
  expect(Math.max(...Object.values(differences))).toBeLessThan(TOLERANCE);
});

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { build } from 'esbuild';
import { contentPolicy } from '@/lib/server/http/security-headers';
import { TINY_PACKAGE } from '@/lib/testing/paper-toy';

const SCRIPTS = [
  'e2e/deltamed-parity.worker.ts',
  'e2e/deltamed-parity.page.ts',
  'workers/deltamed.worker.ts',
];
const TYPES: Record<string, string> = {
  '': 'text/html',
  '.ts': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const REAL_GPU = `Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });`;

export interface ModelSite {
  url: string;
  /** Without it, as on plain HTTP, a page has no threads. */
  isolated: boolean;
  /** Paths to answer with 404. */
  missing: Set<string>;
  /** Paths that were asked for. */
  requested: Set<string>;
  /** Makes the software adapter pass for a real GPU. */
  claimRealGpu: boolean;
  close(): void;
}

async function bundle(entry: string, { claimRealGpu }: ModelSite): Promise<Uint8Array> {
  const banner = { js: claimRealGpu ? REAL_GPU : '' };
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    write: false,
    banner,
  });
  return outputFiles[0].contents;
}

async function content(url: string, site: ModelSite, packageFolder: string): Promise<string | Uint8Array> {
  if (url === '/') return `<script type="module" src="/${SCRIPTS[1]}"></script>`;
  if (SCRIPTS.includes(url.slice(1))) return bundle(url.slice(1), site);
  if (url.includes('/files/')) return readFile(path.join(packageFolder, path.basename(url)));
  const folder = url.startsWith('/ort/')
    ? 'node_modules/onnxruntime-web/dist'
    : 'public/models/deltamed-compact';
  return readFile(path.join(folder, path.basename(url)));
}

/** The model, its runtime and its worker on loopback, without the app. */
export async function serveModel(packageFolder = TINY_PACKAGE): Promise<ModelSite> {
  const server = createServer(async ({ url = '/' }, response) => {
    site.requested.add(url);
    const body = site.missing.has(url) ? null : await content(url, site, packageFolder).catch(() => null);
    const type = TYPES[path.extname(url)] ?? 'application/octet-stream';
    response.setHeader('Content-Security-Policy', contentPolicy());
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...(site.isolated && ISOLATION) }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const site: ModelSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    isolated: true,
    missing: new Set(),
    requested: new Set(),
    claimRealGpu: false,
    close: () => server.close(),
  };
  return site;
}

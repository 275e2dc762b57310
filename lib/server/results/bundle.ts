import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { zipSync, type Zippable } from 'fflate';
import type { ExamCounts } from '@/lib/domain/results/study-data';
import type { View } from '@/lib/domain/results/view';
import { bundleFiles } from '@/lib/formats/bundle/bundle-files';
import { packageRoot } from '../package-root';

export async function makeBundle(view: View, exams: ExamCounts): Promise<Uint8Array<ArrayBuffer>> {
  const own = (...parts: string[]): Promise<Buffer> => readFile(path.join(packageRoot, ...parts));
  const { version } = JSON.parse(String(await own('package.json'))) as { version: string };
  const files = await bundleFiles(view, exams, version);
  for (const name of ['recompute.py', 'requirements.txt'])
    files.set(name, await own('public', 'bundle', name));
  const entries: Zippable = {};
  for (const [name, content] of files) {
    entries[name] = [
      typeof content === 'string' ? Buffer.from(content) : content,
      { level: /\.(png|xlsx)$/.test(name) ? 0 : 3 },
    ];
  }
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { available } from './optional';

const PYTHON = process.env.DELTAREAD_TEST_PYTHON;

export const hasPython = (): boolean =>
  available(
    'DELTAREAD_TEST_PYTHON, a Python with the packages of public/bundle/requirements.txt',
    Boolean(PYTHON),
  );

export interface Recomputed {
  table: string;
  row: string;
  column: string;
  recomputed: number | null;
  matches: boolean;
}

/** Runs a bundle's own script on its own files. */
export async function recompute(
  files: Record<string, Uint8Array>,
): Promise<{ failed: boolean; figures: Recomputed[] }> {
  const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-bundle-'));
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), bytes);
    }
    return await new Promise((resolve, reject) => {
      execFile(PYTHON!, [path.join(folder, 'recompute.py'), '--json'], (error, stdout) => {
        if (stdout) resolve({ failed: error !== null, figures: JSON.parse(stdout) });
        else reject(error);
      });
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

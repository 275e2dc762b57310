import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import { hasRealData, realData } from '@/lib/testing/optional';
import { addRegisterCommand } from './register';

const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-register-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function run(baseline: string, followup: string, table: string | null): Promise<string> {
  const points = path.join(folder, table === null ? 'absent.csv' : 'points.csv');
  if (table !== null) writeFileSync(points, table);
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const program = new Command().exitOverride();
  addRegisterCommand(program);
  await program.parseAsync(['register', baseline, followup, '--points', points, '--json'], { from: 'user' });
  return stdout.mock.calls.map(([text]) => text).join('');
}

describe('deltaread register', () => {
  it.each([
    [null, /absent\.csv: there is no such file/],
    ['x,y\n1,2\n', /points\.csv: there is no column "z"/],
    ['x,y,z\n1,2,3\n4,five,6\n', /points\.csv, row 3, column y: "five" is not a number/],
  ])('names what is wrong with the table %j before it reads a scan', async (table, message) => {
    await expect(run('a.nii', 'b.nii', table)).rejects.toThrow(message);
  });

  it.skipIf(!hasRealData())('maps points in order, and flags one outside the scans', async () => {
    const table = 'name,Z,Y,X\nvessel,-1279.5,-45.17,-93.723\nfar,0,0,0\n';
    const output = await run(
      realData('lung-pair/baseline.nii.gz'),
      realData('lung-pair/followup.nii.gz'),
      table,
    );
    const result = JSON.parse(output) as { points: Vec3[] };
    expect(distance(result.points[0], [-98.995, -56.584, -1249.5])).toBeLessThan(3);
    expect(result).toMatchObject({ inBothScans: [true, false], quality: { grade: 'good' } });
  });
});

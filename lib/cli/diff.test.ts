import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { distance } from '@/lib/domain/imaging/vector';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { readScan } from '@/lib/formats/scans/read-scan';
import { hasRealData, realData } from '@/lib/testing/optional';
import { centralLesion, plantLesions } from '@/lib/testing/plant-lesion';
import { addDiffCommand } from './diff';

async function diff(...args: string[]): Promise<string> {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  try {
    const program = new Command();
    addDiffCommand(program);
    await program.parseAsync(['diff', ...args], { from: 'user' });
    return stdout.mock.calls.map(([text]) => text).join('');
  } finally {
    stdout.mockRestore();
    stderr.mockRestore();
  }
}

describe('deltaread diff', () => {
  it('names a model folder that it cannot read', async () => {
    await expect(diff('a.nii', 'b.nii', '--model', 'absent')).rejects.toThrow(/absent.manifest\.json/);
  });

  it.skipIf(!hasRealData())('finds a lesion planted in a real follow-up', async () => {
    const { volume } = await readScan(realData('lung-pair', 'followup.nii.gz'));
    const lesion = centralLesion(volume);
    const folder = await mkdtemp(path.join(tmpdir(), 'diff-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const followup = path.join(folder, 'followup.nii');
    await writeFile(followup, writeNifti(plantLesions(volume, [lesion])));

    const result = JSON.parse(await diff(realData('lung-pair', 'baseline.nii.gz'), followup, '--json'));
    const [first]: DeltaMedEvent[] = result.events;
    expect(first).toMatchObject({ type: 'NEW', baseline: null, text: expect.stringContaining('right') });
    expect(distance(first.followup!.point, lesion.centreMm)).toBeLessThan(5);
    expect(Math.abs(first.followup!.diameterMm - lesion.diameterMm)).toBeLessThan(2);
    expect(result.report.findings).toMatch(/There is a new \d+ mm/);
    expect(result).toMatchObject({ model: { name: 'deltamed-compact' }, outOfScope: null });
  });
});

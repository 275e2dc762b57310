import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Installation } from '@/e2e/support/installation';
import { formatTable, printProgress, printResult } from '@/lib/cli/output';
import { Person, writeStudies } from './dashboard-study';
import { percentile, saverFor, timed } from './while-saving';

const { values: options } = parseArgs({
  options: { json: { type: 'boolean' }, responses: { type: 'string', default: '100000' } },
});

/** A backup of the embedded database while a reader saves, and its restore. Fails unless the exports are identical. */
async function measure(source: Installation, target: Installation) {
  const [responses, out] = [Number(options.responses), path.join(source.folder, 'backups')];
  printProgress(`Writing ${responses.toLocaleString('en')} responses`);
  mkdirSync(source.dataFolder);
  await writeStudies(source.dataFolder, responses);
  await source.start();
  const exportOf = async (installation: Installation) => {
    const file = path.join(installation.folder, `${randomUUID()}.csv`);
    await installation.run('export', file, '--study', 'Measured');
    return readFileSync(file);
  };
  // This also outlasts the dashboard's loading, which would slow the saves that follow.
  const before = await exportOf(source);
  const whileSaving = await saverFor(await new Person(source).join('Ongoing', 'physician'));
  const alone = (await whileSaving(() => sleep(3000))).slice(1);
  let taken = { rows: 0, bytes: 0 };
  let backupMs = 0;
  const during = await whileSaving(
    async () => (backupMs = await timed(async () => (taken = await source.json('backup', out)))),
  );
  await source.stop();

  const restoreMs = await timed(() => target.run('restore', out));
  if (!before.equals(await exportOf(target))) throw new Error('The export after the restore differs.');
  return {
    responses,
    rows: taken.rows,
    bytes: taken.bytes,
    backupMs,
    restoreMs,
    loneSaveP95Ms: percentile(alone, 0.95),
    saveP95Ms: percentile(during, 0.95),
    longestSaveMs: Math.max(...during),
  };
}

const [source, target] = [new Installation(), new Installation()];
const result = await measure(source, target).finally(() => Promise.all([source.remove(), target.remove()]));
printResult(options, { cpu: cpus()[0].model, cores: cpus().length, ...result }, () =>
  formatTable(
    ['Figure', 'Value'],
    Object.entries(result).map(([name, value]) => [name, Math.round(value)]),
  ),
);

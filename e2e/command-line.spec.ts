import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { importPhantomPair } from './support/pairs';
import { join } from './support/people';
import { answerAll, startReading, submit } from './support/reads';
import { expect, test } from './support/test';

test('commands work on a stopped installation and through a running one', async ({
  installation,
  newPage,
}) => {
  const first = await importPhantomPair(installation, 'Pilot', 1);
  expect(first.cases).toMatchObject([{ label: 'Case 1', created: true, itemsAdded: 6 }]);

  await installation.start();
  expect(await importPhantomPair(installation, 'Pilot', 2)).toMatchObject({
    studyId: first.studyId,
    cases: [{ label: 'Case 2', created: true }],
  });
  const page = await join(await newPage(), await installation.invitation('Pilot', 'physician'), 'Reader One');
  await startReading(page);
  await answerAll(page, 5);
  await submit(page);
  expect((await installation.json('user', 'list')).users).toMatchObject([{ name: 'Reader One' }]);

  await expect(installation.run('import', 'nowhere', 'nowhere', '--study', 'Pilot')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nowhere: there is no such file or folder'),
  });
  for (const wrongCall of [
    'user invite',
    'serve --port 70000',
    'export out.xlsx --study Pilot',
    'export out.csv --sr --study Pilot',
  ])
    await expect(installation.run(...wrongCall.split(' ')), wrongCall).rejects.toMatchObject({ code: 2 });

  const exported = async (name: string) => {
    const file = path.join(installation.folder, name);
    await installation.run('export', file, '--study', 'Pilot');
    return readFileSync(file, 'utf8');
  };
  const whileServing = await exported('serving.csv');
  expect(whileServing).toContain('On the right.');
  await installation.stop();
  expect(await exported('stopped.csv')).toBe(whileServing);

  await test.step('an interrupted doctor leaves no copy of the database behind', async () => {
    const scratch = path.join(installation.folder, 'scratch');
    mkdirSync(scratch);
    const copies = () => readdirSync(scratch).filter((name) => name.startsWith('deltaread-copy-'));
    const doctor = installation.spawn(['doctor'], { TMPDIR: scratch });
    const ended = once(doctor, 'exit');
    const hasCopy = () => copies().some((name) => existsSync(path.join(scratch, name, 'database')));
    await expect.poll(hasCopy, { intervals: [10] }).toBe(true);
    doctor.kill('SIGINT');
    await ended;
    expect(copies()).toEqual([]);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import type { Config } from '@/lib/server/config';
import { restoreBackup } from '@/lib/server/recovery/restore';
import { configIn, emptyInstallation, QUICKEST, whileOpen } from '../other-installation';
import { jsonLines } from '../test-curation';
import { exportsOf, saveAgain, signedIn, type WholeStudy } from '../whole-study';
import { temporaryFolder } from '../write-temporary';
import { STORED_FORMATS, unpack } from './archive';
import { writeStoredFormats } from './write';

/** A later version may add a file, a column or a field. It may not change or drop one. */
function parsed(files: Record<string, string>): Record<string, unknown> {
  const read = (name: string, text: string): unknown => {
    if (name.endsWith('.csv')) return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
    if (name.endsWith('.jsonl')) return text && jsonLines(text);
    return name.endsWith('.json') ? JSON.parse(text) : text;
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, read(name, text)]));
}

const { DELTAREAD_TEST_NEW_RELEASE: newRelease } = process.env;
if (newRelease) await writeStoredFormats(newRelease);
const RELEASES = readdirSync(STORED_FORMATS).filter((name) => /^\d/.test(name));

describe.each(RELEASES)('what DeltaRead %s stored', (release) => {
  const file = (name: string) => path.join(STORED_FORMATS, release, name);
  const { study, exports }: { study: WholeStudy; exports: Record<string, string> } = JSON.parse(
    readFileSync(file('expected.fixture.json'), 'utf8'),
  );
  const expectSameWork = (config: Config) =>
    whileOpen(config, async (installation) => {
      expect(parsed(await exportsOf(installation, study))).toMatchObject(parsed(exports));
      const reader = await signedIn(installation, study.readerEmail);
      expect(await saveAgain(reader, study.studyId)).toMatchObject({ outcome: 'saved' });
    });

  // This fails if PGlite is upgraded to another major version of Postgres, which could not read users' folders.
  test('its data folder opens, and gives the same exports', async () => {
    await expectSameWork(configIn(unpack(file('data-folder.zip.br'), temporaryFolder())));
  });

  test('its backup is restored, and gives the same exports', async () => {
    const config = await emptyInstallation(QUICKEST);
    expect(await restoreBackup(config, unpack(file('backup.zip.br'), temporaryFolder()))).toMatchObject({
      lacks: [],
    });
    await expectSameWork(config);
  });
});

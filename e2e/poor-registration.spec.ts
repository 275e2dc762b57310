import path from 'node:path';
import { seededRandom } from '@/lib/domain/random';
import { makePhantom } from '@/lib/testing/phantom';
import { writeDicom } from '@/lib/testing/write-dicom';
import { EXAMPLE_TABLE } from './support/pairs';
import { canvasOf, readout } from './support/panes';
import { join } from './support/people';
import { startReading } from './support/reads';
import { expect, test } from './support/test';

test('scans with nothing in common say so, and are linked by their centres', async ({
  installation,
  newPage,
}) => {
  const random = seededRandom(1);
  const folders = ['20240101', '20240301'].map((StudyDate, place) => {
    const { grid, hu } = makePhantom({ originMm: [-30, -45, 400 * place] });
    const noise = hu.map(() => 600 * random() - 300);
    return writeDicom(
      path.join(installation.folder, StudyDate),
      { grid, hu: noise },
      { tags: { StudyDate } },
    );
  });
  await installation.start();
  await installation.run('import', ...folders, '--study', 'Noise', '--table', EXAMPLE_TABLE);
  const page = await join(await newPage(), await installation.invitation('Noise', 'physician'), 'Reader One');
  await startReading(page);
  await expect(page.getByRole('list', { name: 'Cautions' })).toContainText(
    'The panes are linked by their centres.',
  );

  const opening = await readout(page, 'followup', 'slice').innerText();
  await canvasOf(page, 'followup').hover({ force: true });
  await page.keyboard.press('Shift+ArrowDown');
  await expect(readout(page, 'followup', 'slice')).not.toHaveText(opening);
  await expect(readout(page, 'baseline', 'slice')).toHaveText(
    await readout(page, 'followup', 'slice').innerText(),
  );
});

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { DICOMWEB_ROOT } from '@/lib/contracts/dicomweb';
import { OHIF_FILE_TYPES, ohifConfig, ohifFolder } from '@/lib/testing/ohif';
import { available } from '@/lib/testing/optional';
import { PHANTOM } from '@/lib/testing/phantom';
import { importPhantomPair } from './support/pairs';
import { join } from './support/people';
import { startReading } from './support/reads';
import { expect, test } from './support/test';

declare const cornerstone: typeof import('@cornerstonejs/core');

test.skip(!available("OHIF's build in DELTAREAD_TEST_OHIF", !!process.env.DELTAREAD_TEST_OHIF));

test('OHIF, on another origin and without a session, opens a case from its link', async ({
  installation,
  newPage,
  browser,
}) => {
  const ohif = createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    const file = path.join(ohifFolder(), path.extname(pathname) ? pathname : 'index.html');
    if (!existsSync(file)) return response.writeHead(404).end();
    response.setHeader('content-type', OHIF_FILE_TYPES[path.extname(file)] ?? 'application/octet-stream');
    response.end(
      pathname === '/app-config.js' ? ohifConfig(installation.url + DICOMWEB_ROOT) : readFileSync(file),
    );
  }).unref();
  await once(ohif.listen(0, '127.0.0.1'), 'listening');
  await installation.start({
    environment: { DELTAREAD_OHIF_URL: `http://127.0.0.1:${(ohif.address() as AddressInfo).port}/` },
  });
  await importPhantomPair(installation, 'Phantoms');
  const page = await join(
    await newPage(),
    await installation.invitation('Phantoms', 'physician'),
    'Reader One',
  );
  await startReading(page);
  await page.getByRole('button', { name: 'Open in another viewer' }).click();
  const link = await page.getByRole('link', { name: 'Open in OHIF' }).getAttribute('href');
  await page.close();

  const viewer = await browser.newPage();
  const refused: string[] = [];
  viewer.on('response', (reply) => {
    if (!reply.ok() && reply.url().startsWith(installation.url))
      refused.push(`${reply.status()} ${reply.url()}`);
  });
  await viewer.goto(link!);
  const panes = () =>
    viewer.evaluate(async () => {
      const elements = 'cornerstone' in window ? cornerstone.getEnabledElements() : [];
      const shown = [];
      for (const { viewport } of elements) {
        const { canvas } = viewport;
        const stack = viewport as import('@cornerstonejs/core').Types.IStackViewport;
        const row = canvas.getContext('2d')!.getImageData(0, canvas.height / 2, canvas.width, 1).data;
        if (!stack.getCurrentImageId() || new Set(row).size < 3) continue;
        const images = await Promise.all(
          stack.getImageIds().map((id) => cornerstone.imageLoader.loadAndCacheImage(id)),
        );
        const highestHu = Math.max(...images.map((image) => Math.max(...image.getPixelData())));
        // By the DICOM standard: Cornerstone's imageToWorldCoords swaps the spacings of a pixel that is not square.
        const toMm = (imageId: string, [column, row]: number[]): number[] => {
          const plane = cornerstone.metaData.get('imagePlaneModule', imageId);
          return [0, 1, 2].map(
            (a) =>
              Number(plane.imagePositionPatient[a]) +
              plane.rowCosines[a] * column * plane.columnPixelSpacing +
              plane.columnCosines[a] * row * plane.rowPixelSpacing,
          );
        };
        const marker = images.flatMap(({ imageId, columns, getPixelData }) =>
          Array.from(getPixelData()).flatMap((hu, at) =>
            hu === highestHu ? [toMm(imageId, [at % columns, Math.floor(at / columns)])] : [],
          ),
        );
        const centres = images.map(({ imageId, columns, rows }) =>
          toMm(imageId, [(columns - 1) / 2, (rows - 1) / 2]),
        );
        const mean = (pointsMm: number[][], a: number) =>
          pointsMm.reduce((sum, mm) => sum + mm[a], 0) / pointsMm.length;
        // From the scan's centre to its brightest voxels, in the patient's millimetres.
        const offsetMm = [0, 1, 2].map((a) => Math.round(mean(marker, a) - mean(centres, a)));
        shown.push({ slices: images.length, highestHu, offsetMm });
      }
      return shown;
    });
  const phantom = { slices: 24, highestHu: PHANTOM.marker.hu, offsetMm: PHANTOM.marker.offsetMm };
  await expect.poll(async () => (await panes()).slice(0, 2)).toEqual([phantom, phantom]);
  await expect(viewer.getByText('Baseline').first()).toBeVisible();
  await expect(viewer.getByText('Follow-up').first()).toBeVisible();
  expect(refused).toEqual([]);
  await viewer.close();
  ohif.close();
});

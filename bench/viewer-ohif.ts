import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { DICOMWEB_ROOT, frameUrl, uidsOf } from '@/lib/contracts/dicomweb';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { OHIF_FILE_TYPES, ohifConfig, ohifFolder } from '@/lib/testing/ohif';
import type { ReadingRoom } from './viewer-installation';
import type { Prepared } from './viewer-link';

function prepare(type: string, raw: Buffer, gzip: boolean): Prepared {
  const body = gzip ? gzipSync(raw) : raw;
  const headers = { 'content-type': type, 'content-length': body.length, 'cache-control': 'max-age=3600' };
  return { headers: gzip ? { ...headers, 'content-encoding': 'gzip' } : headers, body };
}

/** OHIF's own files, gzipped ahead so that serving them costs nothing. */
export function ohifFiles(): Map<string, Prepared> {
  const folder = ohifFolder();
  const files = new Map<string, Prepared>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const file = path.join(folder, name);
    if (name.endsWith('.map') || !statSync(file).isFile()) continue;
    const type = OHIF_FILE_TYPES[path.extname(name)];
    files.set(
      `/${name.replaceAll(path.sep, '/')}`,
      prepare(type ?? 'application/octet-stream', readFileSync(file), !!type),
    );
  }
  files.set('/viewer', files.get('/index.html')!);
  files.set('/app-config.js', prepare('text/javascript', Buffer.from(ohifConfig(DICOMWEB_ROOT)), true));
  return files;
}

/** The pair as an ideal archive would give it: metadata and uncompressed frames, ready in memory. */
export async function uncompressedArchive({
  installation,
  cookie,
  first,
}: ReadingRoom): Promise<Map<string, Prepared>> {
  const replies = new Map<string, Prepared>();
  async function copy(url: string, gzip: boolean): Promise<void> {
    const reply = await fetch(installation.url + url, { headers: { cookie } });
    if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
    replies.set(
      url,
      prepare(reply.headers.get('content-type')!, Buffer.from(await reply.arrayBuffer()), gzip),
    );
  }
  for (const timepoint of TIMEPOINTS) {
    const scan = first.scans[timepoint]!;
    await copy(`${DICOMWEB_ROOT}/studies/${uidsOf(scan).studyUid}/series`, true);
    await copy(`${scan.framesUrl}/metadata`, true);
    for (let k = 0; k < scan.grid.size[2]; k++) await copy(frameUrl(scan, k), false);
  }
  return replies;
}

export function ohifPath({ first: { scans } }: ReadingRoom): string {
  const uids = [scans.followup!, scans.baseline!].map((scan) => uidsOf(scan).studyUid);
  return `/viewer?StudyInstanceUIDs=${uids.join()}&hangingProtocolId=@ohif/hpCompare`;
}

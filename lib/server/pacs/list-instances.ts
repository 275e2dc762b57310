import type { PacsConfig } from './config';
import { instanceCount, isUid, query, TAGS, textOf } from './query';
import { PacsError } from './request';

export interface Instance {
  seriesUid: string;
  uid: string;
}

const PAGE_SIZE = 1000;
const MAX_INSTANCES = 200_000;

/** Every instance of an exam. Servers cap a page as they like, so a short page does not end the list. */
export async function listInstances(
  config: PacsConfig,
  studyUid: string,
  signal?: AbortSignal,
): Promise<Instance[]> {
  const studies = await query(config, '/studies', [[TAGS.studyUid, studyUid]], signal);
  const study = studies.matches.find((match) => textOf(match, 'studyUid') === studyUid);
  if (!study) throw new PacsError('The PACS does not have this exam. Search again.');

  const instances = new Map<string, Instance>();
  const expected = instanceCount(study);
  for (let offset = 0; ;) {
    const { matches, capped } = await query(
      config,
      `/studies/${studyUid}/instances`,
      [
        ['limit', String(PAGE_SIZE)],
        ['offset', String(offset)],
      ],
      signal,
    );
    if (matches.length === 0) break;
    const before = instances.size;
    for (const match of matches) {
      const [seriesUid, uid] = [textOf(match, 'seriesUid'), textOf(match, 'sopInstanceUid')];
      if (!isUid(seriesUid) || !isUid(uid))
        throw new PacsError('The PACS listed an image without valid UIDs.');
      instances.set(`${seriesUid}/${uid}`, { seriesUid, uid });
    }
    if (instances.size > MAX_INSTANCES) {
      throw new PacsError(`An exam may have at most ${MAX_INSTANCES.toLocaleString('en')} images.`);
    }
    // Where pages overlap, only the PACS's own count can show that none was skipped.
    if (
      instances.size - before < matches.length &&
      (expected === null || (capped && instances.size === before))
    ) {
      throw new PacsError("The PACS repeats images in its list, so the exam can't be shown to be complete.");
    }
    if (instances.size === before) break;
    offset += matches.length;
  }
  if (instances.size < (expected ?? 0)) {
    throw new PacsError(
      `The PACS counts ${expected} images in this exam, but lists ${instances.size}. Pull it again later.`,
    );
  }
  if (instances.size === 0) throw new PacsError('The PACS lists no images in this exam.');
  return [...instances.values()];
}

import { z } from 'zod';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { endpoint } from './endpoint';
import { id, text, timestamp } from './values';

const versionSchema = z.object({
  version: z.int(),
  /** What outputs call it. */
  label: z.string(),
  note: z.string(),
  author: z.string().nullable(),
  createdAt: timestamp.nullable(),
});
export type LexiconVersion = z.infer<typeof versionSchema>;

const LEXICON = '/studies/{studyId}/lexicon';

export const lexiconApi = {
  get: endpoint(
    'GET',
    LEXICON,
    z.object({ studyId: id, version: z.coerce.number<number>().int().min(0).max(1_000_000).optional() }),
    z.object({
      /** The one asked for, or else the newest. 0 is the built-in lexicon. */
      version: z.int(),
      lexicon: z.custom<LexiconData>(),
      /** The newest first. */
      versions: z.array(versionSchema),
    }),
  ),
  /** Checks a lexicon file, whose bytes are the body, and stores nothing. */
  readFile: endpoint(
    'POST',
    `${LEXICON}/file`,
    z.object({ studyId: id, fileName: text(300) }),
    z.object({ lexicon: z.custom<LexiconData>() }),
  ),
  save: endpoint(
    'POST',
    LEXICON,
    z.object({
      studyId: id,
      /** The newest version that the editor knew of, so that nobody's save is lost under another's. */
      follows: z.int().min(0),
      lexicon: z.unknown(),
      note: text(1000).trim(),
    }),
    z.object({ version: z.int() }),
  ),
};

import { lexiconSchema } from '@/lib/contracts/lexicon-format';
import { builtInLexicon, Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Transaction } from '../db/transaction';

/** 0 while the study uses the built-in lexicon. */
export async function newestLexiconVersion(db: Transaction, studyId: string): Promise<number> {
  const { _max } = await db.lexiconVersion.aggregate({ where: { studyId }, _max: { version: true } });
  return _max.version ?? 0;
}

const MOST_KEPT = 8;
/** A version never changes, and compiling one takes a while. */
const compiled = new Map<string, Lexicon>();

/** The lexicon that all of a study's benchmarks use: its newest, or the given version. `data` can go to a thread. */
export async function studyLexicon(db: Transaction, studyId: string, pinned?: number): Promise<Lexicon> {
  const version = pinned ?? (await newestLexiconVersion(db, studyId));
  if (version === 0) return builtInLexicon();
  const key = `${studyId} ${version}`;
  const known = compiled.get(key);
  if (known) return known;
  const { content } = await db.lexiconVersion.findUniqueOrThrow({
    where: { studyId_version: { studyId, version } },
  });
  const lexicon = new Lexicon(lexiconSchema.parse(JSON.parse(content)));
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(key, lexicon);
  return lexicon;
}

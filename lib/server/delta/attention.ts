import { crossCheckSchema } from '@/lib/contracts/cross-check';
import type { ReadItem } from '@/lib/contracts/reading';
import { attentionFor } from '@/lib/domain/benchmarks/delta/cross-check';
import type { Transaction } from '../db/transaction';
import { studyLexicon } from '../lexicon/study-lexicon';
import type { OwnAssignment } from '../reading/own-assignment';

/**
 * Adds what to check first to a read's lists of events, where its protocol asks for that. It is worked out from the
 * list as it is shown, so a planted error is treated like any other. Beside models' lists, the flags would tell
 * which list is the benchmark's, so there are none.
 */
export async function withAttention<Item extends ReadItem>(
  db: Transaction,
  { protocol, design, studyId, caseId }: OwnAssignment,
  items: Item[],
): Promise<Item[]> {
  if (protocol.crossCheck === 'off' || design?.sources === 'all') return items;
  const stored = await db.crossCheck.findUnique({ where: { caseId } });
  const check = stored && crossCheckSchema.parse(stored.content);
  const readings = check && { twoStage: check.twoStage.events, direct: check.direct.events };
  const lexicon = await studyLexicon(db, studyId);
  return items.map((item) =>
    item.content.kind === 'events'
      ? { ...item, attention: attentionFor(item.content.events, readings, lexicon) }
      : item,
  );
}

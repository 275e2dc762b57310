import { isDeepStrictEqual } from 'node:util';
import { identityOf, type MadeQuestion } from '@/lib/domain/benchmarks/tumorvqa/generate';
import { searchable } from '@/lib/domain/curation/edited';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import { settleQueuedCases } from '../adjudication/settle';
import { caseItems, importedVersion } from '../curation/case-items';
import { asJson, type Transaction } from '../db/transaction';
import { addMadeItems } from '../text/made-items';
import { DERIVED } from './stale';

const keyOf = ({ content, detail }: MadeQuestion): string =>
  DERIVED + identityOf(content.timepoint, content.subtype, detail.derivation.subject);

/** The identities of a case's derived questions on which someone has worked. They stay whatever the selection. */
export async function workedOn(db: Transaction, caseId: string): Promise<string[]> {
  const items = await db.item.findMany({
    where: {
      caseId,
      importKey: { startsWith: DERIVED },
      OR: [
        { decisions: { some: {} } },
        { versions: { some: { responses: { some: { assignment: { purpose: { not: 'preview' } } } } } } },
      ],
    },
    select: { importKey: true },
  });
  return items.map(({ importKey }) => (importKey ?? '').slice(DERIVED.length));
}

/**
 * Makes these the case's derived questions. One whose wording and answer have not changed stays, with its options and
 * all that readers made of it. Any other is retired, never deleted, since responses refer to it.
 */
export async function storeDerived(
  tx: Transaction,
  job: { studyId: string; provenance: TextProvenance },
  caseId: string,
  made: MadeQuestion[],
): Promise<void> {
  const byKey = new Map(made.map((question) => [keyOf(question), question]));
  const rows = await tx.item.findMany({
    where: { caseId, importKey: { startsWith: DERIVED } },
    select: { id: true, importKey: true, flags: true },
  });
  const stored = new Map(
    (rows.length > 0 ? await caseItems(tx, [caseId]) : []).map((item) => [item.id, item]),
  );
  const retired: string[] = [];
  for (const { id, importKey, flags } of rows) {
    const [item, fresh] = [stored.get(id), byKey.get(importKey ?? '')];
    const was = item && importedVersion(item);
    const isSame =
      was?.content.kind === 'tumorvqa' &&
      was.content.question === fresh?.content.question &&
      was.answer === fresh.answer;
    if (!isSame || item?.detail?.kind !== 'tumorvqa') {
      retired.push(id);
      continue;
    }
    const { content, answer, detail } = fresh;
    const kept = asJson({ ...detail, qid: item.detail.qid, key: item.detail.key });
    if (item.validity === 'current' && isDeepStrictEqual(kept, item.detail)) continue;
    await tx.item.update({
      where: { id },
      select: { id: true },
      data: {
        validity: 'current',
        flags: flags.filter((flag) => flag !== 'stale'),
        detail: kept,
        support: detail.derivation.reasoning,
        searchText: searchable(
          content.question,
          answer,
          detail.derivation.reasoning,
          content.level,
          content.subtype,
        ),
      },
    });
  }
  await tx.item.updateMany({
    where: { id: { in: retired } },
    data: { validity: 'retired', importKey: null },
  });
  if (retired.length > 0) await settleQueuedCases(tx, [caseId]);
  await addMadeItems(
    tx,
    job,
    [...byKey].map(([importKey, { content, answer, detail }]) => ({
      caseId,
      importKey,
      content: { kind: 'tumorvqa', ...content },
      referenceAnswer: answer,
      support: detail.derivation.reasoning,
      detail,
    })),
  );
}

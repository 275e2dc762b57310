import { isDeepStrictEqual } from 'node:util';
import { importedItems, type ImportedText } from '@/lib/domain/cohort/imported-text';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { isQuestion, type NewItem } from '@/lib/domain/study/item';
import { createItems, type ItemToCreate } from '../curation/create-items';
import type { Transaction } from '../db/transaction';
import { sha256 } from '../storage/blob-store';

export interface TextOutcome {
  reportsAdded: number;
  itemsAdded: number;
  /** What was left as it is, though the incoming text differs. */
  kept: string[];
}

export function importKeyOf({ content, source }: Pick<NewItem, 'content' | 'source'>): string {
  if (isQuestion(content)) return `${content.kind}:${content.timepoint}:${sha256(content.question)}`;
  return source ? `${content.kind}:${sha256(source)}` : content.kind;
}

function describe({ content, source }: NewItem): string {
  if (isQuestion(content)) return `the question “${content.question}”`;
  return `${source ? "a model's" : 'the'} ${content.kind === 'report' ? 'difference report' : 'list of change events'}`;
}

/** Text that is already there is never replaced: readers may have judged it. */
export async function addCaseText(tx: Transaction, caseId: string, text: ImportedText): Promise<TextOutcome> {
  const outcome: TextOutcome = { reportsAdded: 0, itemsAdded: 0, kept: [] };
  const reports = await tx.sourceReport.findMany({ where: { caseId } });
  for (const timepoint of TIMEPOINTS) {
    const report = text.sourceReports[timepoint];
    const known = reports.find((stored) => stored.timepoint === timepoint);
    if (report && !known) {
      await tx.sourceReport.create({ data: { caseId, timepoint, ...report } });
      outcome.reportsAdded++;
    } else if (report && (known?.findings !== report.findings || known.impression !== report.impression)) {
      outcome.kept.push(`the ${timepoint === 'baseline' ? 'baseline' : 'follow-up'} report`);
    }
  }

  const incoming = importedItems(text);
  if (incoming.length === 0) return outcome;
  const items = await tx.item.findMany({
    where: { caseId },
    include: { versions: { where: { version: 1 }, include: { reference: true } } },
  });
  const imported = new Map<string | null, unknown[]>(
    items.map(({ importKey, versions: [first] }) => [
      importKey,
      [first.content, first.reference?.answer ?? null],
    ]),
  );
  const added: ItemToCreate[] = [];
  for (const item of incoming) {
    const importKey = importKeyOf(item);
    const wording = [item.content, item.referenceAnswer];
    if (!imported.has(importKey)) {
      added.push({ ...item, caseId, importKey });
      imported.set(importKey, wording);
    } else if (!isDeepStrictEqual(imported.get(importKey), wording)) outcome.kept.push(describe(item));
  }
  await createItems(tx, added);
  return { ...outcome, itemsAdded: added.length };
}

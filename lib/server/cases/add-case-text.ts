import { isDeepStrictEqual } from 'node:util';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import type { CaseText } from '@/lib/domain/study/case-text';
import { itemsOf, type ItemContent } from '@/lib/domain/study/item';
import { asJson, type Transaction } from '../db/transaction';
import { sha256 } from '../storage/blob-store';

export interface TextOutcome {
  itemsAdded: number;
  /** What was left as it is, though the incoming text differs. */
  kept: string[];
}

const importKeyOf = (content: ItemContent): string =>
  'question' in content ? `${content.kind}:${content.timepoint}:${sha256(content.question)}` : content.kind;

function describe(content: ItemContent): string {
  if ('question' in content) return `the question “${content.question}”`;
  return content.kind === 'report' ? 'the difference report' : 'the list of change events';
}

/** Text that is already there is never replaced: readers may have judged it. */
export async function addCaseText(tx: Transaction, caseId: string, text: CaseText): Promise<TextOutcome> {
  const outcome: TextOutcome = { itemsAdded: 0, kept: [] };
  for (const timepoint of TIMEPOINTS) {
    const report = text.sourceReports[timepoint];
    if (!report) continue;
    const { findings, impression } = await tx.sourceReport.upsert({
      where: { caseId_timepoint: { caseId, timepoint } },
      create: { caseId, timepoint, ...report },
      update: {},
    });
    if (!isDeepStrictEqual({ findings, impression }, report)) {
      outcome.kept.push(`the ${timepoint === 'baseline' ? 'baseline' : 'follow-up'} report`);
    }
  }

  const items = await tx.item.findMany({
    where: { caseId },
    include: { versions: { where: { version: 1 }, include: { reference: true } } },
  });
  const imported = new Map(
    items.map(({ importKey, versions: [first] }) => [
      importKey,
      { content: first.content as unknown, referenceAnswer: first.reference?.answer ?? null },
    ]),
  );
  for (const item of itemsOf(text)) {
    const { content, referenceAnswer: answer } = item;
    const importKey = importKeyOf(content);
    if (imported.has(importKey)) {
      if (!isDeepStrictEqual(imported.get(importKey), item)) outcome.kept.push(describe(content));
      continue;
    }
    const version = {
      version: 1,
      content: asJson(content),
      reference: answer === null ? undefined : { create: { answer } },
    };
    const position = items.length + outcome.itemsAdded++;
    await tx.item.create({
      data: { caseId, kind: content.kind, position, importKey, versions: { create: version } },
    });
    imported.set(importKey, item);
  }
  return outcome;
}

import {
  curationApi,
  type ListedCase,
  type ListedQuestion,
  type QuestionFilter,
} from '@/lib/contracts/curation';
import { wordingAfter } from '@/lib/domain/curation/edited';
import { CURATION_STATUSES, type CurationStatus } from '@/lib/domain/curation/verdict';
import { groupBy } from '@/lib/domain/group-by';
import { isQuestion, timepointOf } from '@/lib/domain/study/item';
import type { Transaction } from '../db/transaction';
import { itemKeyOf } from '../reading/item-key';
import { defineUseCase } from '../use-case';
import { caseItems, checkedQuestions, importedVersion } from './case-items';
import { countsIn, matchesIn, type Match } from './matches';
import { byIndex, Pace } from './pace';
import { casesAfter, requireScope, type Reach, type ReachedCase } from './scope';

const PAGE_QUESTIONS = 100;

/** Looks at the cases in order, some at a time, until `look` has seen enough or the caller has gone. */
async function scan(
  db: Transaction,
  reach: Reach,
  { after, caseNumber, signal }: { after: number; caseNumber?: number; signal: AbortSignal },
  look: (cases: ReachedCase[]) => Promise<'more' | 'enough'>,
): Promise<void> {
  const only = caseNumber === undefined ? undefined : [caseNumber];
  const pace = new Pace();
  for (let passed: number | null = after; passed !== null && !signal.aborted;) {
    const from: number = passed;
    passed = await pace.step(async (limit) => {
      const cases = await casesAfter(db, reach, from, limit, only);
      const goesOn = cases.length > 0 && (await look(cases)) === 'more' && cases.length === limit;
      return goesOn ? cases[limit - 1].number : null;
    });
  }
}

async function describe(
  db: Transaction,
  reach: Reach,
  found: [ReachedCase, Match[]][],
): Promise<ListedCase[]> {
  const items = groupBy(
    await caseItems(db, [...new Set(found.map(([{ caseId }]) => caseId))]),
    ({ caseId }) => caseId,
  );
  return found.map(([listed, matches]) => {
    const byItem = new Map(matches.map((match) => [match.itemId, match]));
    const questions = checkedQuestions(items.get(listed.caseId) ?? []).flatMap(
      ({ item, question, flags }): ListedQuestion[] => {
        const match = byItem.get(item.id);
        if (!match) return [];
        const { content, answer } = reach.annotatorId ? wordingAfter(question, match.said) : item.versions[0];
        const id = reach.annotatorId ? itemKeyOf(listed, importedVersion(item).id) : item.id;
        return isQuestion(content)
          ? [
              {
                ...content,
                id,
                timepoint: timepointOf(content),
                answer,
                support: item.support,
                flags,
                status: match.status,
              },
            ]
          : [];
      },
    );
    return { ...listed, questions };
  });
}

export const listQuestions = defineUseCase(curationApi.questions, async (app, actor, input, { request }) => {
  const reach = await requireScope(app.prisma, actor, input);
  const found: [ReachedCase, Match[]][] = [];
  let questions = 0;
  let next: number | null = null;
  await scan(app.prisma, reach, { ...input, signal: request.signal }, async (cases) => {
    const matches = groupBy(
      await byIndex(app.prisma, (tx) => matchesIn(tx, reach, cases, input)),
      ({ number }) => number,
    );
    for (const each of cases) {
      const ofCase = matches.get(each.number);
      if (!ofCase) continue;
      if (questions >= PAGE_QUESTIONS) {
        next = each.number - 1;
        return 'enough';
      }
      found.push([each, ofCase]);
      questions += ofCase.length;
    }
    return 'more';
  });
  return { cases: await describe(app.prisma, reach, found), next };
});

export const countQuestions = defineUseCase(curationApi.counts, async (app, actor, input, { request }) => {
  const reach = await requireScope(app.prisma, actor, input);
  const filter: QuestionFilter = input;
  const counts = Object.fromEntries(CURATION_STATUSES.map((status) => [status, 0])) as Record<
    CurationStatus,
    number
  >;
  await scan(app.prisma, reach, { ...input, after: 0, signal: request.signal }, async (cases) => {
    for (const { status, count } of await byIndex(app.prisma, (tx) => countsIn(tx, reach, cases, filter)))
      counts[status] += count;
    return 'more';
  });
  return { counts };
});

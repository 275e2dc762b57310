import { itemContentSchema } from '@/lib/contracts/items';
import { plantedErrorSchema } from '@/lib/contracts/protocol';
import { DEMO_CASE_COUNT } from '@/lib/domain/demo/demo-case';
import { seededRandom } from '@/lib/domain/random';
import { lot } from '@/lib/domain/study/draw';
import { shownContent, type PlantedError } from '@/lib/domain/study/planted';
import type { ResponseValue } from '@/lib/domain/study/response';
import { SESSIONS } from '@/lib/domain/study/schedule';
import { chestTruth, simulatedResponse, type Manner } from '@/lib/domain/study/simulated-response';
import { writtenCase } from '@/lib/domain/study/written-case';
import { settleCases } from '../adjudication/settle';
import type { Prisma } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';

export const SIMULATED_READERS = ['Simulated reader A', 'Simulated reader B', 'Simulated reader C'];
export const daysAgo = (days: number): Date => new Date(Date.now() - days * 24 * 3600 * 1000);

/** The simulated study's calendar, in days before today. */
export const CALENDAR = { pilot: 24, frozen: 20, firstSessionEnd: 10, secondSession: 3 };

export const CAREFUL = { isCareless: false, isLenient: false, doubtsGrowth: false };

/** A simulated reader's answers to a demo case, by item version. */
export async function simulatedAnswers(
  tx: Transaction,
  { id: caseId, number }: { id: string; number: number },
  planted: PlantedError | null,
  manner: Manner,
): Promise<Record<string, ResponseValue>> {
  const truth = number <= DEMO_CASE_COUNT ? chestTruth(number - 1) : writtenCase(number).truth;
  const versions = await tx.itemVersion.findMany({
    where: { item: { caseId }, version: 1 },
    include: { reference: true },
    orderBy: { item: { position: 'asc' } },
  });
  return Object.fromEntries(
    versions.map(({ id, content, reference }) => {
      const shown = shownContent(planted, id, itemContentSchema.parse(content));
      const known = { ...truth, fault: planted?.kind ?? truth.fault };
      return [id, simulatedResponse(shown, reference?.answer ?? null, known, manner)];
    }),
  );
}

type Read = Prisma.AssignmentGetPayload<{ include: { case: true } }>;

/** B is lenient and hurries one read, C doubts some growth, and A misses a fault until DeltaMed shows it. */
async function simulateRead(
  tx: Transaction,
  read: Read,
  name: string,
  position: number,
  at: Date,
  isHurried: boolean,
): Promise<void> {
  const [, b, c] = SIMULATED_READERS;
  const random = seededRandom(lot(0, name, read.case.number, read.purpose));
  const planted = plantedErrorSchema.nullable().parse(read.planted);
  const isAided = name !== b && read.case.number <= DEMO_CASE_COUNT;
  const manner = {
    random,
    isCareless: isHurried,
    isLenient: name === b,
    doubtsGrowth: name === c && read.case.number % 5 === 2,
  };
  const rounds = isAided ? [{ ...manner, isCareless: name !== c }, manner] : [manner];
  for (const [round, way] of rounds.entries()) {
    const answers = await simulatedAnswers(tx, read.case, planted, way);
    await tx.response.createMany({
      data: Object.entries(answers)
        .filter(([, { kind }]) => round === 0 || kind === 'report' || kind === 'events')
        .map(([itemVersionId, value]) => ({
          assignmentId: read.id,
          itemVersionId,
          revision: round + 1,
          editId: `${round}-${itemVersionId}`,
          value: asJson(value),
          aided: round > 0,
          createdAt: at,
        })),
    });
  }
  const activeSeconds = isHurried ? 8 : 90 + Math.round(310 * random());
  const openedAt = new Date(at.getTime() - activeSeconds * 1000);
  const shownAt = isAided ? new Date(at.getTime() - 30_000) : null;
  await tx.assignment.update({
    where: { id: read.id },
    data: {
      position,
      drawn: 0,
      activeSeconds,
      openedAt,
      startedAt: openedAt,
      savedAt: at,
      submittedAt: at,
      unaidedLockedAt: shownAt,
      modelShownAt: shownAt,
    },
  });
}

function dateOf(read: Read, progress: number): Date {
  const { pilot, frozen, firstSessionEnd, secondSession } = CALENDAR;
  if (read.position > 0) return daysAgo(pilot - read.position * 0.7);
  if (read.session === SESSIONS.afterWashout) return daysAgo(secondSession * (1 - progress));
  return daysAgo(frozen - (frozen - firstSessionEnd) * progress);
}

/** The simulated readers do all that they have been given. */
export async function simulateReads(tx: Transaction, studyId: string): Promise<void> {
  const caseIds = new Set<string>();
  for (const name of SIMULATED_READERS) {
    const theirs = { protocol: { studyId }, reader: { name, kind: 'simulated' as const }, withdrawnAt: null };
    const done = await tx.assignment.count({ where: { ...theirs, submittedAt: { not: null } } });
    const reads = await tx.assignment.findMany({
      where: { ...theirs, submittedAt: null },
      include: { case: true },
      orderBy: [{ session: 'asc' }, { drawn: 'asc' }, { position: 'asc' }],
    });
    const hurried =
      name === SIMULATED_READERS[1] ? reads.find(({ purpose }) => purpose === 'planted') : undefined;
    for (const [place, read] of reads.entries()) {
      const at = dateOf(read, (place + 1) / (reads.length + 1));
      await simulateRead(tx, read, name, done + place + 1, at, read === hurried);
      caseIds.add(read.caseId);
    }
  }
  await settleCases(tx, [...caseIds]);
}

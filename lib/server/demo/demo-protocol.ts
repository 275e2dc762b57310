import { seededRandom } from '@/lib/domain/random';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { setupFrom } from '@/lib/domain/study/templates';
import { OPERATOR } from '../auth/actor';
import { asJson, type Transaction } from '../db/transaction';
import { assignCases } from '../studies/assign';
import { freezeSetup } from '../studies/freeze';
import {
  CALENDAR,
  CAREFUL,
  daysAgo,
  SIMULATED_READERS,
  simulatedAnswers,
  simulateReads,
} from './simulated-reads';
import { addWrittenCases } from './written-cases';

export const WRITTEN_CASE_COUNT = 20;
const NOTE =
  'After a pilot on the four synthetic chests, cases that have only reports were added. The answers of the gold and calibration cases, and all dates, are simulated.';
const EXPLANATION =
  'Simulated answers. Check each sentence of the difference report against both source reports.';

async function addGoldCases(tx: Transaction, studyId: string, caseIds: string[]): Promise<void> {
  const { userId: authorId } = await tx.member.findFirstOrThrow({ where: { studyId, role: 'pi' } });
  for (const [place, caseId] of caseIds.entries()) {
    const shown = await tx.case.findUniqueOrThrow({ where: { id: caseId } });
    const byItemVersion = await simulatedAnswers(tx, shown, null, {
      ...CAREFUL,
      random: seededRandom(place),
    });
    const purpose = place === 0 ? 'calibration' : 'gold';
    await tx.goldCase.create({
      data: {
        caseId,
        studyId,
        purpose,
        authorId,
        explanation: EXPLANATION,
        answers: asJson({ format: 1, byItemVersion }),
      },
    });
  }
}

async function skipOneRead(tx: Transaction, studyId: string): Promise<void> {
  const reader = { name: SIMULATED_READERS[2], kind: 'simulated' as const };
  const { id, readerId } = await tx.assignment.findFirstOrThrow({
    where: { protocol: { studyId }, reader, purpose: 'main', openedAt: null },
    orderBy: { drawn: 'asc' },
  });
  const at = daysAgo(CALENDAR.frozen - 1);
  await tx.assignment.update({
    where: { id },
    data: {
      openedAt: at,
      withdrawnAt: at,
      withdrawal: 'skipped',
      flaggedAt: at,
      flagReason: 'expertise',
      flagNote: '',
    },
  });
  await assignCases(tx, studyId, { userId: readerId });
}

/** Follows the pilot on the chests with a frozen protocol that has every kind of check. The study must be locked. */
export async function setUpDemo(tx: Transaction, studyId: string): Promise<void> {
  // Opened reads outlast a freeze, so a newcomer's worklist still begins with the four chests.
  await tx.assignment.updateMany({
    where: { protocol: { studyId }, role: 'physician', openedAt: null },
    data: { openedAt: new Date() },
  });
  const written = await addWrittenCases(tx, studyId, WRITTEN_CASE_COUNT);
  await addGoldCases(tx, studyId, written.slice(-3));
  const { protocol, design } = setupFrom('deltaValidation', 2024, 0);
  await freezeSetup(
    tx,
    OPERATOR,
    studyId,
    {
      protocol: { ...protocol, kinds: KINDS_FOR_ROLE.physician, deltaMed: 'afterLock' },
      design: { ...design, sampleSize: null, readersPerCase: 3, planted: 4, repeats: 3, washoutDays: 7 },
    },
    NOTE,
  );
  await tx.protocol.updateMany({
    where: { studyId, version: 1 },
    data: { createdAt: daysAgo(CALENDAR.pilot) },
  });
  await tx.protocol.updateMany({
    where: { studyId, version: 2 },
    data: { createdAt: daysAgo(CALENDAR.frozen) },
  });
  await skipOneRead(tx, studyId);
  await simulateReads(tx, studyId);
}

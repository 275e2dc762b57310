import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { setupApi } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import type { Protocol } from '@/lib/domain/study/protocol';
import { setupFrom, type Setup } from '@/lib/domain/study/templates';
import { addWrittenCases } from '@/lib/server/demo/written-cases';
import { assignCases } from '@/lib/server/studies/assign';
import type { TestApp } from './test-app';
import type { TestClient } from './test-client';
import { answerRead, finishRead } from './test-reads';

/** Cases with reports and no scans, which cost nothing to make. */
export const addCases = ({ app }: TestApp, studyId: string, count: number) =>
  app.prisma.$transaction(async (tx) => {
    const ids = await addWrittenCases(tx, studyId, count);
    for (const caseId of ids) await assignCases(tx, studyId, { caseId });
    return ids;
  });

/** CT-ΔBench validation of all cases, without checks, unless changed. */
export function setupWith(design: Partial<Design> = {}, protocol: Partial<Protocol> = {}): Setup {
  const template = setupFrom(design.template ?? 'deltaValidation', 1, 0);
  return {
    protocol: { ...template.protocol, ...protocol },
    design: { ...template.design, sampleSize: null, ...design },
  };
}

export async function freeze(
  pi: TestClient,
  studyId: string,
  design: Partial<Design> = {},
  protocol: Partial<Protocol> = {},
) {
  const [{ version: follows }] = (await pi.call(setupApi.overview, { studyId })).versions;
  return pi.call(setupApi.freeze, {
    studyId,
    setup: setupWith(design, protocol),
    follows,
    note: 'For a test',
  });
}

/** The PI answers a case in a preview, with one rating throughout, and makes it a check. */
export async function setGold(
  pi: TestClient,
  studyId: string,
  caseNumber: number,
  purpose: 'calibration' | 'gold',
  likert: number,
) {
  const { assignmentId } = await pi.call(setupApi.preview, { studyId, caseNumber });
  await answerRead(pi, assignmentId, likert);
  await pi.call(setupApi.setGold, { assignmentId, purpose, explanation: `Lesson of case ${caseNumber}` });
}

/** Reads up to `most` cases in turn, and gives each as it was first received. */
export async function readOn(reader: TestClient, studyId: string, most = Infinity): Promise<Assignment[]> {
  const reads: Assignment[] = [];
  while (reads.length < most) {
    const { nextAssignmentId: assignmentId } = await reader.call(readingApi.claim, { studyId });
    if (!assignmentId) break;
    reads.push(await reader.call(readingApi.assignment, { assignmentId }));
    await finishRead(reader, assignmentId, 4);
  }
  return reads;
}

import { randomUUID } from 'node:crypto';
import { DEMO_CASE_COUNT, demoCaseText } from '@/lib/domain/demo/demo-case';
import { ROLE_LABELS, ROLES, type Role } from '@/lib/domain/study/roles';
import type { App } from '../app';
import { saveCase } from '../cases/save-case';
import type { UserKind } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { JobKind } from '../jobs/job-kind';
import { grantRoles } from '../studies/members';
import { addStudy } from '../studies/studies';
import { addDemoAbdomen } from './demo-abdomen';
import { setUpDemo } from './demo-protocol';
import { addDemoQuestions, matchedAbdomen } from './demo-questions';
import { SIMULATED_READERS, simulateReads } from './simulated-reads';

/** None has a password. */
const ACCOUNTS: { name: string; kind: UserKind; role: Role }[] = [
  ...ROLES.map((role) => ({ name: `Demo ${ROLE_LABELS[role]}`, kind: 'demo' as const, role })),
  ...SIMULATED_READERS.map((name) => ({ name, kind: 'simulated' as const, role: 'physician' as const })),
];

async function addDemoStudy(tx: Transaction): Promise<string> {
  const studyId = await addStudy(tx, { name: 'Demo study (synthetic scans)', isDemo: true, deltaMed: 'on' });
  for (const { name, kind, role } of ACCOUNTS) {
    const id = randomUUID();
    await tx.user.create({ data: { id, name, kind, email: `${id}@demo.invalid` } });
    await grantRoles(tx, studyId, id, [role]);
  }
  return studyId;
}

/** Makes the study at once and leaves its cases to a job. Returns whether there is a demo to offer. */
export async function offerDemo(app: App): Promise<boolean> {
  if (app.config.demo === 'off') return false;
  // Processes that start together make one demo.
  return app.jobs.inTurn(['demo'], async () => {
    const existing = await app.prisma.study.findFirst({ where: { isDemo: true } });
    const inUse = (await app.prisma.study.count()) + (await app.prisma.user.count()) > 0;
    if (!existing && app.config.demo === 'auto' && inUse) return false;
    await app.jobs.enqueue('demo', existing?.id ?? (await app.prisma.$transaction(addDemoStudy)));
    return true;
  });
}

export async function fillDemo(app: App, studyId: string, signal: AbortSignal): Promise<void> {
  for (let index = await app.prisma.case.count({ where: { studyId } }); index < DEMO_CASE_COUNT; index++) {
    const scans = await app.runTask('storeDemoScans', { store: app.store.place, index }, { signal });
    const isLast = index === DEMO_CASE_COUNT - 1;
    const abdomen = isLast && (await matchedAbdomen(app, signal));
    const incoming = {
      patientSourceId: `synthetic-${index + 1}`,
      scans,
      text: demoCaseText(index),
      synthetic: true,
    };
    const caseId = await app.prisma.$transaction(async (tx) => {
      const { id } = await saveCase(tx, studyId, incoming);
      await simulateReads(tx, studyId);
      if (isLast) await setUpDemo(tx, studyId);
      if (abdomen) await addDemoQuestions(tx, studyId, await addDemoAbdomen(tx, studyId, abdomen), abdomen);
      return id;
    });
    await app.jobs.enqueue('register', caseId);
  }
}

/** Each start that offers the demo queues it, so nothing else needs to find or end an unfinished one. */
export const demoJobs: JobKind = { run: fillDemo, pending: async () => [], giveUp: async () => {} };

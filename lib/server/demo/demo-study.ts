import { randomUUID } from 'node:crypto';
import { itemContentSchema } from '@/lib/contracts/items';
import { DEMO_CASE_COUNT, demoCaseText } from '@/lib/domain/demo/demo-case';
import { ROLE_LABELS, ROLES, type Role } from '@/lib/domain/study/roles';
import { simulatedResponse } from '@/lib/domain/study/simulated-response';
import type { App } from '../app';
import { saveCase } from '../cases/save-case';
import type { UserKind } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';
import { grantRoles } from '../studies/members';
import { addStudy } from '../studies/studies';

/** None has a password. */
const ACCOUNTS: { name: string; kind: UserKind; role: Role }[] = [
  ...ROLES.map((role) => ({ name: `Demo ${ROLE_LABELS[role]}`, kind: 'demo' as const, role })),
  { name: 'Simulated reader A', kind: 'simulated', role: 'physician' },
  { name: 'Simulated reader B', kind: 'simulated', role: 'physician' },
];

async function addDemoStudy(tx: Transaction): Promise<string> {
  const studyId = await addStudy(tx, { name: 'Demo study (synthetic chests)', isDemo: true, deltaMed: 'on' });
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
  const existing = await app.prisma.study.findFirst({ where: { isDemo: true } });
  const inUse = (await app.prisma.study.count()) + (await app.prisma.user.count()) > 0;
  if (!existing && app.config.demo === 'auto' && inUse) return false;
  await app.jobs.enqueue('demo', existing?.id ?? (await app.prisma.$transaction(addDemoStudy)));
  return true;
}

async function addSimulatedReads(tx: Transaction, caseId: string, caseIndex: number): Promise<void> {
  const versions = await tx.itemVersion.findMany({
    where: { item: { caseId } },
    include: { reference: true },
  });
  const where = { caseId, reader: { kind: 'simulated' as const } };
  const assignments = await tx.assignment.findMany({ where, orderBy: { reader: { name: 'asc' } } });
  await tx.response.createMany({
    data: assignments.flatMap((assignment, readerIndex) =>
      versions.map(({ id, content, reference }) => ({
        assignmentId: assignment.id,
        itemVersionId: id,
        revision: 1,
        editId: id,
        value: asJson(
          simulatedResponse(
            itemContentSchema.parse(content),
            reference?.answer ?? null,
            caseIndex,
            readerIndex,
          ),
        ),
      })),
    ),
  });
  const now = new Date();
  await tx.assignment.updateMany({ where, data: { startedAt: now, savedAt: now, submittedAt: now } });
}

export async function fillDemo(app: App, studyId: string, signal: AbortSignal): Promise<void> {
  for (let index = await app.prisma.case.count({ where: { studyId } }); index < DEMO_CASE_COUNT; index++) {
    const scans = await app.runTask('storeDemoScans', { storeFolder: app.store.folder, index }, { signal });
    const incoming = {
      patientSourceId: `synthetic-${index + 1}`,
      scans,
      text: demoCaseText(index),
      synthetic: true,
    };
    const caseId = await app.prisma.$transaction(async (tx) => {
      const { id, created } = await saveCase(tx, studyId, incoming);
      if (created) await addSimulatedReads(tx, id, index);
      return id;
    });
    await app.jobs.enqueue('register', caseId);
  }
}

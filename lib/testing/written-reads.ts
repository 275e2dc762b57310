import { randomUUID } from 'node:crypto';
import type { ItemContent } from '@/lib/domain/study/item';
import type { PlantedError } from '@/lib/domain/study/planted';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { Prisma } from '@/lib/server/db/generated/client';
import { asJson, type Transaction } from '@/lib/server/db/transaction';

export interface WrittenRead extends Partial<Omit<Prisma.AssignmentCreateManyInput, 'planted'>> {
  readerId: string;
  /** For each of the case's items, its revisions, oldest first. */
  values: ResponseValue[][];
  /** For each item, what the reader said after seeing DeltaMed. */
  aidedValues?: (ResponseValue | undefined)[];
  /** `shown` is by the item's place. */
  planted?: PlantedError;
}

export interface WrittenCase {
  /** Cases with the same pseudonym share a patient. */
  patient?: string;
  items: { content: ItemContent; model?: string }[];
  reads: WrittenRead[];
  gold?: ResponseValue[];
}

/** Accounts without passwords, in the order of their names. */
export async function writeReaders(db: Transaction, names: string[]): Promise<string[]> {
  const data = names.map((name) => ({ id: randomUUID(), name, email: `${randomUUID()}@example.org` }));
  await db.user.createMany({ data: data.map((user, at) => ({ ...user, createdAt: new Date(at) })) });
  return data.map(({ id }) => id);
}

/** Stores cases without scans and their reads directly, since submitting thousands through the API takes too long. */
export async function writeCases(db: Transaction, studyId: string, cases: WrittenCase[]): Promise<void> {
  const { id: protocolId } = await db.protocol.findFirstOrThrow({
    where: { studyId },
    orderBy: { version: 'desc' },
  });
  const before = await db.case.count({ where: { studyId } });
  const patients = new Map<string, Prisma.PatientCreateManyInput & { id: string }>();
  const rows = {
    cases: [] as Prisma.CaseCreateManyInput[],
    items: [] as Prisma.ItemCreateManyInput[],
    versions: [] as Prisma.ItemVersionCreateManyInput[],
    assignments: [] as Prisma.AssignmentCreateManyInput[],
    responses: [] as Prisma.ResponseCreateManyInput[],
    gold: [] as Prisma.GoldCaseCreateManyInput[],
  };
  cases.forEach(({ patient, items, reads, gold }, at) => {
    const [caseId, number] = [randomUUID(), before + at + 1];
    const pseudonym = patient ?? `P${number}`;
    if (!patients.has(pseudonym)) patients.set(pseudonym, { id: randomUUID(), studyId, pseudonym });
    rows.cases.push({ id: caseId, studyId, number, patientId: patients.get(pseudonym)!.id });
    const versionIds = items.map(({ content, model }, position) => {
      const [itemId, id] = [randomUUID(), randomUUID()];
      rows.items.push({ id: itemId, caseId, kind: content.kind, position, source: model });
      rows.versions.push({ id, itemId, version: 1, content: asJson(content) });
      return id;
    });
    const byVersion = (byPlace: object) =>
      Object.fromEntries(Object.entries(byPlace).map(([place, value]) => [versionIds[Number(place)], value]));
    if (gold) {
      const answers = { format: 1, byItemVersion: byVersion(gold) };
      rows.gold.push({ caseId, studyId, purpose: 'gold', answers, explanation: '', authorId: '' });
    }
    for (const {
      values,
      aidedValues,
      planted,
      id = randomUUID(),
      submittedAt = new Date(),
      ...read
    } of reads) {
      rows.assignments.push({
        ...{
          id,
          caseId,
          protocolId,
          role: 'physician',
          position: number,
          submittedAt,
          startedAt: submittedAt,
          savedAt: submittedAt,
        },
        planted: planted && asJson({ ...planted, shown: byVersion(planted.shown) }),
        ...read,
      });
      values.forEach((unaided, place) => {
        [...unaided, aidedValues?.[place]].forEach((value, earlier) => {
          const revision = { revision: earlier + 1, aided: earlier === unaided.length, editId: randomUUID() };
          if (value)
            rows.responses.push({
              assignmentId: id,
              itemVersionId: versionIds[place],
              ...revision,
              value: asJson(value),
            });
        });
      });
    }
  });
  await db.patient.createMany({ data: [...patients.values()] });
  await db.case.createMany({ data: rows.cases });
  await db.item.createMany({ data: rows.items });
  await db.itemVersion.createMany({ data: rows.versions });
  await db.assignment.createMany({ data: rows.assignments });
  await db.response.createMany({ data: rows.responses });
  await db.goldCase.createMany({ data: rows.gold });
}

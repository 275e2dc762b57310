import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { fineBenchApi } from '@/lib/contracts/finebench';
import { schemaFileSchema } from '@/lib/contracts/finebench-format';
import { BUILT_IN_SCHEMA } from '@/lib/domain/benchmarks/finebench/built-in-schema';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { applyEdit, describeEdit } from '@/lib/domain/benchmarks/finebench/schema-edits';
import { schemaFile } from '@/lib/formats/finebench/schema-file';
import { audit } from '../audit';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { download } from '../download';
import { defineUseCase } from '../use-case';
import { requireCurator } from './permission';

/** 0 for the schema that ships. */
export async function newestVersion(db: Transaction, studyId: string, asOf?: Date): Promise<number> {
  const where = { studyId, createdAt: { lte: asOf } };
  return (await db.fineSchemaVersion.aggregate({ where, _max: { version: true } }))._max.version ?? 0;
}

export async function studySchema(db: Transaction, studyId: string, version: number): Promise<FineSchema> {
  if (version === 0) return BUILT_IN_SCHEMA;
  const stored = await db.fineSchemaVersion.findUnique({ where: { studyId_version: { studyId, version } } });
  if (!stored) throw new ApiError('notFound', `The schema has no version ${version}.`);
  return { findings: schemaFileSchema.parse(stored.content).findings };
}

/** Later edits do not reach a release's scores. */
export async function releaseSchema(db: Transaction, releaseId: string): Promise<FineSchema> {
  const { studyId, createdAt } = await db.release.findUniqueOrThrow({
    where: { id: releaseId },
    select: { studyId: true, createdAt: true },
  });
  return studySchema(db, studyId, await newestVersion(db, studyId, createdAt));
}

export const editSchema = defineUseCase(
  fineBenchApi.editSchema,
  async ({ prisma }, actor, { studyId, basedOn, edit }) => {
    await requireCurator(prisma, actor, studyId);
    return prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      if ((await newestVersion(tx, studyId)) !== basedOn)
        throw new ApiError(
          'conflict',
          'Somebody has changed the schema meanwhile. Look at it again, then repeat your edit.',
        );
      const [schema, note] =
        edit.action === 'restore'
          ? [await studySchema(tx, studyId, edit.version), `Went back to version ${edit.version}`]
          : [applyEdit(await studySchema(tx, studyId, basedOn), edit), describeEdit(edit)];
      const version = basedOn + 1;
      await tx.fineSchemaVersion.create({
        data: { studyId, version, content: asJson(schemaFile(schema)), note, authorId: actor.user?.id },
      });
      await audit(tx, actor, {
        action: 'finebench.editSchema',
        subjectId: studyId,
        studyId,
        detail: { version, edit: edit.action },
      });
      return { version };
    });
  },
);

export const downloadSchema = defineUseCase(
  fineBenchApi.schemaFile,
  async ({ prisma }, actor, { studyId, version: wanted }) => {
    await requireCurator(prisma, actor, studyId);
    const version = wanted ?? (await newestVersion(prisma, studyId));
    const text = JSON.stringify(schemaFile(await studySchema(prisma, studyId, version)), null, 2);
    return download(
      Readable.from([Buffer.from(`${text}\n`)]),
      `finebench-schema-${version}.json`,
      'application/json',
    );
  },
);

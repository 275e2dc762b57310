import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { ENDED } from '../imports/end-import';

const error = 'It was under way when the backup was taken that has been restored. Import the files again.';

/** A backup does not hold the files of an import that has not finished, so it can neither go on nor be resumed. */
export async function endImports(db: Transaction): Promise<void> {
  await db.import.updateMany({
    where: {
      OR: [
        { state: { in: ['uploading', 'queued', 'running', 'preview'] } },
        { state: 'failed', request: { not: Prisma.DbNull } },
      ],
    },
    data: { state: 'failed', error, ...ENDED },
  });
  await db.importPatient.deleteMany({ where: { import: { state: 'failed' } } });
  await db.$executeRaw`UPDATE "MaskImport" SET "endedAt" = now(), report = report || ${JSON.stringify({ error })}::jsonb WHERE "endedAt" IS NULL`;
}

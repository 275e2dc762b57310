import type { Prisma } from './generated/client';

/**
 * Inside a transaction, use only this client. The embedded database has one connection,
 * so a query on the outer client would wait for the transaction that is waiting for it.
 */
export type Transaction = Prisma.TransactionClient;

/** Prisma types JSON columns so that an interface never fits them. */
export const asJson = (value: object): Prisma.InputJsonValue => value as Prisma.InputJsonValue;

/** Makes changes to one study's members and cases take turns, until the transaction ends. */
export async function lockStudy(tx: Transaction, studyId: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Study" WHERE id = ${studyId} FOR NO KEY UPDATE`;
}

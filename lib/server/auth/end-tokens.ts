import type { Transaction } from '../db/transaction';

/** A person's API tokens, and those that they made for agents. */
export async function endTokensOf(tx: Transaction, userId: string): Promise<void> {
  await tx.apiToken.deleteMany({ where: { userId } });
  await tx.agentToken.updateMany({
    where: { makerId: userId, revokedAt: null },
    data: { revokedAt: new Date() },
  });
}

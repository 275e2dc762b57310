import { randomBytes } from 'node:crypto';
import type { Transaction } from './transaction';

/** A random value that is made once, and is the same in all of an installation's processes. */
export async function installationSecret(db: Transaction, name: string): Promise<string> {
  await db.setting.createMany({
    data: [{ name, value: randomBytes(32).toString('hex') }],
    skipDuplicates: true,
  });
  return (await db.setting.findUniqueOrThrow({ where: { name } })).value;
}

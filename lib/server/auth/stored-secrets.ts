import type { Transaction } from '../db/transaction';
import { installationKey, isSealed, seal, unseal } from './sealing';

interface StoredSecret {
  value: string;
  /** Unless it has changed meanwhile. */
  replace(value: string): Promise<unknown>;
}

async function storedSecrets(db: Transaction): Promise<StoredSecret[]> {
  const endpoints = await db.modelEndpoint.findMany({ where: { apiKey: { not: null } } });
  const factors = await db.secondFactor.findMany();
  return [
    ...endpoints.map(({ id, apiKey }) => ({
      value: apiKey ?? '',
      replace: (value: string) =>
        db.modelEndpoint.updateMany({ where: { id, apiKey }, data: { apiKey: value } }),
    })),
    ...factors.map(({ userId, secret }) => ({
      value: secret,
      replace: (value: string) =>
        db.secondFactor.updateMany({ where: { userId, secret }, data: { secret: value } }),
    })),
  ];
}

/** At each start, so that a key which is set later covers what was stored before it. */
export async function sealClearSecrets(db: Transaction): Promise<void> {
  if (!installationKey()) return;
  for (const { value, replace } of await storedSecrets(db)) if (!isSealed(value)) await replace(seal(value));
}

/** Counts the endpoints' keys and authenticators' secrets that are not sealed, and those that this key cannot open. */
export async function checkSecrets(db: Transaction): Promise<{ clear: number; unreadable: number }> {
  const values = (await storedSecrets(db)).map(({ value }) => value);
  return {
    clear: values.filter((value) => !isSealed(value)).length,
    unreadable: values.filter((value) => unseal(value) === null).length,
  };
}

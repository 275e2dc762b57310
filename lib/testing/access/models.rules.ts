import path from 'node:path';
import { modelsApi } from '@/lib/contracts/models';
import { TINY_PACKAGE } from '../paper-toy';
import { SIGNED_IN, type Fixture, type Rule } from './rule';

const folder = path.resolve(TINY_PACKAGE);

async function installedFile({ people }: Fixture): Promise<object> {
  const { id } = await people.administrator.call(modelsApi.add, { folder });
  return { modelId: id, name: 'tokenizer.json' };
}

export const rules: Rule[] = [
  [modelsApi.list, () => ({}), SIGNED_IN],
  [modelsApi.add, () => ({ folder }), ['administrator']],
  [modelsApi.file, installedFile, SIGNED_IN],
  [modelsApi.remove, () => ({ modelId: '0'.repeat(64) }), ['administrator']],
];

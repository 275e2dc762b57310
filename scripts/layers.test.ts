import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();
async function rulesBroken(filePath: string, imported: string) {
  const [{ messages }] = await eslint.lintText(`export * from '${imported}';\n`, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['lib/domain/probe.ts', '@/lib/contracts/endpoint'],
  ['lib/formats/probe.ts', '../server/config'],
  ['lib/client/probe.ts', '@/lib/server/config'],
  ['components/probe.tsx', '@/lib/server/config'],
  ['lib/server/probe.ts', '@/lib/testing/phantom'],
])('%s may not import the layer of %s', async (file, imported) => {
  expect(await rulesBroken(file, imported)).toEqual(['import-x/no-restricted-paths']);
});

test.each([
  ['components/probe.tsx', '@cornerstonejs/core'],
  ['lib/client/probe.ts', 'onnxruntime-web/wasm'],
  ['lib/cli/probe.ts', '@prisma/client'],
  ['lib/domain/probe.ts', 'node:fs'],
])('%s may not import %s', async (file, imported) => {
  expect(await rulesBroken(file, imported)).toEqual(['no-restricted-imports']);
});

test('an import of a lower layer is allowed', async () => {
  expect(await rulesBroken('lib/server/probe.ts', '@/lib/contracts/endpoint')).toEqual([]);
});

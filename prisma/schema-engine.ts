import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { openEmbedded } from '@/lib/server/db/embedded';

/** The package imports its WebAssembly as a module, which Node 20 cannot do. */
async function loadEngine(): Promise<void> {
  const folder = path.dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(
    await readFile(path.join(folder, 'schema_engine_bg.wasm')),
    {
      './schema_engine_bg.js': bindings as unknown as WebAssembly.ModuleImports,
    },
  );
  (bindings as unknown as { __wbg_set_wasm(exports: WebAssembly.Exports): void }).__wbg_set_wasm(
    instance.exports,
  );
  (instance.exports.__wbindgen_start as () => void)();
}
let loaded: Promise<void> | undefined;

const asTarget = (content: string): bindings.DiffTarget => ({
  tag: 'schemaDatamodel',
  files: [{ path: 'schema.prisma', content }],
});

/** The SQL that leads from one schema, or from nothing, to another. It needs no native engine. */
export async function sqlBetween(from: string | null, to: string): Promise<string> {
  await (loaded ??= loadEngine());
  // The engine insists on a connection, though comparing two schemas reads nothing from it.
  const scratch = await openEmbedded('memory://');
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [['schema.prisma', to]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(scratch.pool)),
    );
    const { stdout } = await engine.diff({
      from: from === null ? { tag: 'empty' } : asTarget(from),
      to: asTarget(to),
      script: true,
      exitCode: null,
      filters: { externalTables: [], externalEnums: [] },
    });
    return stdout ?? '';
  } finally {
    await scratch.close();
  }
}

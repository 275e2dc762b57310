import { SCHEMA_FILE, schemaFileSchema } from '@/lib/contracts/finebench-format';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { InputError } from '@/lib/domain/input-error';
import { decodeText } from '../tables/decode-text';
import { parseJson } from '../tables/json-table';

export const schemaFile = (schema: FineSchema): object => ({ ...SCHEMA_FILE, ...schema });

export function readSchema(bytes: Uint8Array, file: string): FineSchema {
  let document: unknown;
  try {
    document = parseJson(decodeText(bytes));
  } catch {
    throw new InputError(`${file}: it is not valid JSON.`);
  }
  const { data, error } = schemaFileSchema.safeParse(document);
  if (data) return { findings: data.findings };
  const [{ path, message }] = error.issues;
  throw new InputError(`${file}: ${path.join('.') || 'not a FineBench schema'}: ${message}.`);
}

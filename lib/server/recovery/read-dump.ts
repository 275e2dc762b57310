import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { isDeepStrictEqual } from 'node:util';
import { createGunzip } from 'node:zlib';
import {
  dumpEndSchema,
  dumpHeadSchema,
  dumpTableSchema,
  type DumpHead,
  type DumpTable,
} from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';

export type DumpChunks = AsyncIterable<string | Uint8Array>;

/** An error of either stream reaches whoever reads the last. */
export const unzipped = (file: string): DumpChunks =>
  pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => {});

/** Only a line feed ends a line: JSON leaves Unicode's other separators unescaped. */
async function* linesIn(chunks: DumpChunks): AsyncGenerator<string[]> {
  const decoder = new StringDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    const lines = (typeof chunk === 'string' ? chunk : decoder.write(Buffer.from(chunk))).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield lines;
  }
}

export interface DumpSummary {
  head: DumpHead;
  rows: Record<string, number>;
}

/** Reads a dump to its end, and refuses one that lacks a row. `take` gets rows of one table, each as JSON. */
export async function readDump(
  chunks: DumpChunks,
  take?: (table: DumpTable, rows: string[]) => Promise<void>,
): Promise<DumpSummary> {
  let head: DumpHead | undefined;
  let table: DumpTable | undefined;
  let expected: Record<string, number> | undefined;
  const rows: Record<string, number> = {};
  const batch: string[] = [];
  async function flush(): Promise<void> {
    if (!table || batch.length === 0) return;
    rows[table.table] += batch.length;
    const taken = batch.splice(0);
    await take?.(table, taken);
  }
  for await (const lines of linesIn(chunks)) {
    for (const line of lines) {
      if (line.startsWith('[')) {
        batch.push(line);
        continue;
      }
      await flush();
      const value: object = JSON.parse(line);
      if (!head) head = dumpHeadSchema.parse(value);
      else if ('table' in value) rows[(table = dumpTableSchema.parse(value)).table] = 0;
      else expected = dumpEndSchema.parse(value).rows;
    }
    await flush();
  }
  if (!head || !isDeepStrictEqual(rows, expected))
    throw new InputError('The copy of the database ends before its last row.');
  return { head, rows };
}

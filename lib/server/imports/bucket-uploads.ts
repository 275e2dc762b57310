import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { groupBy } from '@/lib/domain/group-by';
import { InputError } from '@/lib/domain/input-error';
import { severalAtOnce } from '../storage/at-once';
import { sha256 } from '../storage/blob-store';
import { unlessAbsent, type FileStore } from '../storage/file-store';
import { withPartial } from '../storage/folder-files';
import { isNameFault, nameFault, nameIn } from './upload-name';
import type { Uploads } from './uploads';

/** A piece is held in memory on its way in and out. */
const PIECE_BYTES = 8 * 2 ** 20;
/** A piece's first line. A file's name may name a patient, and so stays out of keys, which stores log. */
const headerSchema = z.object({ formatVersion: z.literal(1), name: z.string() });

interface Piece {
  key: string;
  /** The hash of its file's name. */
  fileId: string;
  start: number;
  end: number;
}

/** Those of a file's pieces that lead from its start without a gap. A request that was repeated overlaps. */
function chain(pieces: Piece[]): Piece[] {
  const chained: Piece[] = [];
  for (const piece of pieces.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const reached = chained.at(-1)?.end;
    if (piece.start <= (reached ?? 0) && piece.end > (reached ?? -1)) chained.push(piece);
  }
  return chained;
}

/** An object cannot be appended to, so an upload is kept as pieces, which the process that needs it joins. */
export class BucketUploads implements Uploads {
  private readonly piecesKey: string;

  constructor(
    private readonly files: FileStore,
    staging: string,
    readonly folder: string,
  ) {
    this.piecesKey = `${staging}/pieces`;
  }

  private async pieces(name?: string): Promise<Piece[]> {
    const found = [];
    for await (const { key } of this.files.list(this.piecesKey, name && sha256(name))) {
      const [fileId, start, end] = path.posix.basename(key).split('-');
      found.push({ key, fileId, start: Number(start), end: Number(end) });
    }
    return found;
  }

  async received(names: string[]): Promise<number[]> {
    const bytes = names.map(() => 0);
    if (names.length > 1 && (await this.isEmpty())) return bytes;
    await severalAtOnce(names.entries(), async ([n, name]) => {
      bytes[n] = chain(await this.pieces(name)).at(-1)?.end ?? 0;
    });
    return bytes;
  }

  private async isEmpty(): Promise<boolean> {
    return (await this.files.list(this.piecesKey)[Symbol.asyncIterator]().next()).done === true;
  }

  async write(name: string, offset: number, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    if (offset === 0) await severalAtOnce(await this.pieces(name), ({ key }) => this.files.remove(key));
    const header = `${JSON.stringify({ formatVersion: 1, name } satisfies z.infer<typeof headerSchema>)}\n`;
    const held: Uint8Array[] = [];
    let [start, end] = [offset, offset];
    const store = (): Promise<void> => {
      const key = `${this.piecesKey}/${sha256(name)}-${start}-${end}`;
      start = end;
      return this.files.write(key, [Buffer.concat([Buffer.from(header), ...held.splice(0)])]);
    };
    try {
      for await (const chunk of chunks) {
        held.push(chunk);
        end += chunk.length;
        if (end - start >= PIECE_BYTES) await store();
      }
    } finally {
      // An empty file has a piece too.
      if (end > start || end === 0) await store();
    }
  }

  private async readPiece({ key, start, end }: Piece): Promise<{ name: string; bytes: Buffer }> {
    const whole = await this.files.read(key);
    const at = whole.length - (end - start);
    return { ...headerSchema.parse(JSON.parse(whole.toString('utf8', 0, at))), bytes: whole.subarray(at) };
  }

  private async join(pieces: Piece[], signal: AbortSignal): Promise<void> {
    let name = '';
    const read = (piece: Piece): ReturnType<typeof this.readPiece> => this.readPiece(piece);
    async function* contents(): AsyncIterable<Uint8Array> {
      for (const [n, piece] of pieces.entries()) {
        signal.throwIfAborted();
        const found = await read(piece);
        name = found.name;
        yield found.bytes.subarray((pieces[n - 1]?.end ?? 0) - piece.start);
      }
    }
    if (pieces.length === 0) return;
    await withPartial(path.dirname(this.folder), contents(), { sync: false }, async (partial) => {
      const file = path.join(this.folder, name);
      try {
        await mkdir(path.dirname(file), { recursive: true });
        await rename(partial, file);
      } catch (error) {
        throw isNameFault(error) ? new InputError(nameFault(name)) : error;
      }
    });
  }

  async fetch(signal: AbortSignal, names?: string[]): Promise<void> {
    if (names) {
      const lacking = names.filter((name) => !existsSync(path.join(this.folder, name)));
      return severalAtOnce(lacking, async (name) => this.join(chain(await this.pieces(name)), signal));
    }
    const present =
      (await readdir(this.folder, { recursive: true, withFileTypes: true }).catch(unlessAbsent)) ?? [];
    const lacking = groupBy(await this.pieces(), ({ fileId }) => fileId);
    for (const { parentPath, name } of present.filter((entry) => entry.isFile()))
      lacking.delete(sha256(nameIn(this.folder, path.join(parentPath, name))));
    await severalAtOnce(lacking.values(), (pieces) => this.join(chain(pieces), signal));
  }

  async share(names: string[]): Promise<void> {
    await severalAtOnce(names, async (name) => {
      const file = path.join(this.folder, name);
      const [received] = await this.received([name]);
      if (received !== (await stat(file)).size) await this.write(name, 0, createReadStream(file));
    });
  }
}

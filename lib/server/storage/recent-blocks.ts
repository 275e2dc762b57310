const BLOCK_BYTES = 2 ** 20;
const MOST_BLOCKS = 256;
/** Long enough for a reader to load a case. A withdrawn scan does not linger in memory. */
const KEPT_MS = 60_000;

type ReadRange = (hash: string, start: number, end: number) => Promise<Buffer>;

/**
 * Reads blobs in blocks, and keeps the latest. A request to a bucket costs milliseconds of CPU however few its
 * bytes, and a viewer asks for a frame's neighbours next. Blobs never change, so no block is stale.
 */
export class RecentBlocks {
  private readonly blocks = new Map<string, { bytes: Promise<Buffer>; timer: NodeJS.Timeout }>();

  constructor(private readonly readRange: ReadRange) {}

  private forget(key: string): void {
    clearTimeout(this.blocks.get(key)?.timer);
    this.blocks.delete(key);
  }

  private block(hash: string, start: number, blobBytes: number): Promise<Buffer> {
    const key = `${hash} ${start}`;
    const known = this.blocks.get(key);
    if (known) return known.bytes;
    const [oldest] = this.blocks.keys();
    if (this.blocks.size >= MOST_BLOCKS) this.forget(oldest);
    const bytes = this.readRange(hash, start, Math.min(start + BLOCK_BYTES, blobBytes));
    this.blocks.set(key, { bytes, timer: setTimeout(() => this.forget(key), KEPT_MS).unref() });
    bytes.catch(() => this.forget(key));
    return bytes;
  }

  async read(hash: string, start: number, end: number, blobBytes: number): Promise<Buffer> {
    const parts: Promise<Buffer>[] = [];
    for (let at = start - (start % BLOCK_BYTES); at < end; at += BLOCK_BYTES) {
      const [from, to] = [Math.max(0, start - at), end - at];
      parts.push(this.block(hash, at, blobBytes).then((bytes) => bytes.subarray(from, to)));
    }
    // A copy, so that no caller holds or changes a block.
    return Buffer.concat(await Promise.all(parts));
  }
}

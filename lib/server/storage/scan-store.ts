import { scanManifestSchema, type ScanManifest } from '@/lib/contracts/imaging';
import { decodeFrame } from '@/lib/formats/frames/frame-codec';
import { severalAtOnce } from './at-once';
import { BlobStore } from './blob-store';
import type { StorePlace } from './open-files';
import { RecentBlocks } from './recent-blocks';

export interface Frame {
  bytes: Buffer;
  transferSyntax: string;
}

/** Reads scans frame by frame. Encoding and decoding whole scans is heavy, and lives in stored-volume.ts. */
export class ScanStore extends BlobStore {
  private readonly blocks = new RecentBlocks((...range) => this.readRange(...range));

  async manifest(manifestHash: string): Promise<ScanManifest> {
    return scanManifestSchema.parse(JSON.parse((await this.read(manifestHash)).toString()));
  }

  /** Axial slice k, or null past the last one. */
  async frame({ framesHash, frameEnds, transferSyntax }: ScanManifest, k: number): Promise<Frame | null> {
    if (k >= frameEnds.length) return null;
    const [start, end] = [frameEnds[k - 1] ?? 0, frameEnds[k]];
    const bytes = this.files.isLocal
      ? this.readRange(framesHash, start, end)
      : this.blocks.read(framesHash, start, end, frameEnds[frameEnds.length - 1]);
    return { bytes: await bytes, transferSyntax };
  }

  /** Little-endian samples, in a few milliseconds. */
  async uncompressed({ bytes }: Frame): Promise<Uint8Array> {
    return new Uint8Array((await decodeFrame(bytes)).buffer);
  }

  async takeScans(from: ScanStore, manifestHashes: string[]): Promise<void> {
    const manifests = await Promise.all(manifestHashes.map((hash) => from.manifest(hash)));
    // Two scans with the same voxels on different grids share their frames.
    const hashes = new Set([...manifests.map((manifest) => manifest.framesHash), ...manifestHashes]);
    await severalAtOnce(hashes, (hash) => this.take(from, hash));
  }
}

export const openStore = ({ dataFolder, s3 }: StorePlace): ScanStore => new ScanStore({ dataFolder, s3 });

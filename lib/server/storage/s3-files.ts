import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import type { ListObjectsV2Output, S3 } from '@aws-sdk/client-s3';
import { severalAtOnce } from './at-once';
import { unlessAbsent, type FileStore, type Parts, type StoredFile } from './file-store';
import type { FolderFiles } from './folder-files';
import { clientFor, storeError } from './s3-client';
import type { S3Config } from './s3-config';

const UPLOAD_PART_BYTES = 16 * 2 ** 20;

/** A bucket of any S3-compatible store. The data folder then holds only copies and unfinished files. */
export class S3Files implements FileStore {
  readonly isLocal = false;
  readonly label: string;

  constructor(
    private readonly config: S3Config,
    private readonly copies: FolderFiles,
  ) {
    const { bucket, prefix, endpoint, region } = config;
    this.label = `the bucket ${bucket}${prefix && `/${prefix.slice(0, -1)}`} (${endpoint ?? region})`;
  }

  private at(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.config.bucket, Key: this.config.prefix + key };
  }

  private async ask<Reply>(request: (s3: S3) => Promise<Reply>): Promise<Reply> {
    try {
      return await request(await clientFor(this.config));
    } catch (error) {
      throw storeError(error);
    }
  }

  localPath(key: string): string {
    return this.copies.localPath(key);
  }

  async write(key: string, parts: Parts): Promise<void> {
    const { Upload } = await import('@aws-sdk/lib-storage');
    const Body = Readable.from(parts, { objectMode: false });
    const params = { ...this.at(key), Body };
    await this.ask((client) => new Upload({ client, params, partSize: UPLOAD_PART_BYTES }).done()).catch(
      (error: Error) => {
        // The source's own failure is not the store's.
        throw error.cause !== undefined && error.cause === Body.errored ? error.cause : error;
      },
    );
  }

  async take(file: string, key: string): Promise<void> {
    await this.write(key, createReadStream(file, { highWaterMark: 2 ** 20 }));
    await rm(file);
  }

  async move(fromKey: string, toKey: string): Promise<void> {
    const { Bucket, Key } = this.at(fromKey);
    await this.ask((s3) => s3.copyObject({ ...this.at(toKey), CopySource: encodeURI(`${Bucket}/${Key}`) }));
    await this.remove(fromKey);
  }

  private async *chunks(key: string, Range?: string): AsyncIterable<Uint8Array> {
    try {
      const s3 = await clientFor(this.config);
      yield* (await s3.getObject({ ...this.at(key), Range })).Body as Readable;
    } catch (error) {
      if ((error as Error).name !== 'InvalidRange') throw storeError(error);
    }
  }

  private async whole(key: string, range?: string): Promise<Buffer<ArrayBuffer>> {
    const chunks = [];
    for await (const chunk of this.chunks(key, range)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  read(key: string): Promise<Buffer<ArrayBuffer>> {
    return this.whole(key);
  }

  readRange(key: string, start: number, end: number): Promise<Buffer> {
    return this.whole(key, `bytes=${start}-${end - 1}`);
  }

  stream(key: string): AsyncIterable<Uint8Array> {
    return this.chunks(key);
  }

  async size(key: string): Promise<number | null> {
    const head = await this.ask((s3) => s3.headObject(this.at(key))).catch(unlessAbsent);
    return head && (head.ContentLength ?? 0);
  }

  private async *pages(beginning: string, Delimiter?: string): AsyncIterable<ListObjectsV2Output> {
    const { Bucket, Key: Prefix } = this.at(beginning);
    let ContinuationToken: string | undefined;
    do {
      const page = await this.ask((s3) => s3.listObjectsV2({ Bucket, Prefix, Delimiter, ContinuationToken }));
      yield page;
      ContinuationToken = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (ContinuationToken);
  }

  async *list(folder: string, beginning = ''): AsyncIterable<StoredFile> {
    for await (const { Contents = [] } of this.pages(`${folder}/${beginning}`)) {
      for (const { Key = '', Size: bytes = 0, LastModified: modifiedAt = new Date() } of Contents)
        if (!Key.endsWith('/')) yield { key: Key.slice(this.config.prefix.length), bytes, modifiedAt };
    }
  }

  async folders(folder: string): Promise<string[]> {
    const names = [];
    for await (const { CommonPrefixes = [] } of this.pages(`${folder}/`, '/'))
      names.push(...CommonPrefixes.flatMap(({ Prefix }) => Prefix?.split('/').at(-2) ?? []));
    return names;
  }

  async remove(key: string): Promise<void> {
    await this.ask((s3) => s3.deleteObject(this.at(key))).catch(unlessAbsent);
  }

  async removeFolder(folder: string): Promise<void> {
    await this.copies.removeFolder(folder);
    // One at a time, since stores disagree on the checksum that deleting several needs.
    await severalAtOnce(this.list(folder), ({ key }) => this.remove(key));
  }
}

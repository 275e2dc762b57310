import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { chatReplySchema } from './chat';
import type { ReplyCache } from './model';

const fileSchema = z.object({ format: z.literal(1), reply: chatReplySchema });

/** Replies as files, for the command line. One that cannot be read is asked for again. */
export async function folderCache(folder: string): Promise<ReplyCache> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${folder}: it cannot be used as a cache (${code}).`);
  });
  const fileOf = (key: string): string => path.join(folder, `${key}.json`);
  return {
    get: (key) =>
      readFile(fileOf(key), 'utf8')
        .then((text) => fileSchema.parse(JSON.parse(text)).reply)
        .catch(() => null),
    async set(key, reply) {
      const unfinished = path.join(folder, `${randomUUID()}.part`);
      await writeFile(unfinished, JSON.stringify({ format: 1, reply }));
      await rename(unfinished, fileOf(key));
    },
  };
}

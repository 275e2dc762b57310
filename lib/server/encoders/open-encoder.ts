import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import {
  ENCODER_LABELS,
  type Encoder,
  type EncoderRole,
  type OpenEncoder,
} from '@/lib/domain/encoders/encoder';
import { isInputError } from '@/lib/domain/input-error';
import { fetchEncoder, folderFor, REPOSITORY } from './hub';
import { loadEncoder } from './load-encoder';

export const DEFAULT_ENCODER = 'Xenova/all-MiniLM-L6-v2';

/** What an administrator chose for a role. `source` is a repository's name, or an absolute path. */
export const choiceSchema = z.object({ format: z.literal(1), source: z.string(), layer: z.int().nullable() });
export type EncoderChoice = z.infer<typeof choiceSchema>;

export const encodersFolder = (dataFolder: string): string => path.join(dataFolder, 'encoders');
export const choiceFile = (dataFolder: string, role: EncoderRole): string =>
  path.join(encodersFolder(dataFolder), `${role}.json`);

export async function choiceFor(dataFolder: string, role: EncoderRole): Promise<EncoderChoice | null> {
  const file = choiceFile(dataFolder, role);
  return existsSync(file) ? choiceSchema.parse(JSON.parse(await readFile(file, 'utf8'))) : null;
}

/** An installation's encoders. It never contacts the hub: only an administrator's request does. */
export const encodersIn =
  (dataFolder: string): OpenEncoder =>
  async (role) => {
    const choice = await choiceFor(dataFolder, role);
    const label = ENCODER_LABELS[role];
    if (!choice)
      return { reason: `${label} needs an encoder, which an administrator can add under Text encoders.` };
    const { source, layer } = choice;
    const isOwn = path.isAbsolute(source);
    const folder = isOwn ? source : folderFor(encodersFolder(dataFolder), source);
    return loadEncoder(folder, { name: isOwn ? undefined : source, layer }).catch((error: unknown) => {
      if (isInputError(error)) return { reason: `${label} was left out. ${error.message}` };
      throw error;
    });
  };

const userCache = (): string =>
  path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'deltaread', 'encoders');

/** For a command: a folder, or a repository that is fetched at first use. Throws an InputError that says why not. */
export async function encoderFrom(source: string, layer?: number): Promise<Encoder> {
  if (existsSync(source) || !REPOSITORY.test(source)) return loadEncoder(path.resolve(source), { layer });
  return loadEncoder(await fetchEncoder(source, userCache()), { name: source, layer });
}

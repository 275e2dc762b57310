import { existsSync } from 'node:fs';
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
import { unlessAbsent, type FileStore } from '../storage/file-store';
import { openFiles, type StorePlace } from '../storage/open-files';
import { fetchEncoder, folderNameOf, REPOSITORY } from './hub';
import { loadEncoder } from './load-encoder';
import { ENCODERS_FOLDER, localEncoder } from './shared-copy';

export const DEFAULT_ENCODER = 'Xenova/all-MiniLM-L6-v2';

/** What an administrator chose for a role. `source` is a repository's name, or an absolute path. */
export const choiceSchema = z.object({
  format: z.literal(1),
  source: z.string(),
  layer: z.int().nullable(),
  /** With a bucket: the name under which the path's files are stored, since other machines lack the path. */
  copy: z.string().optional(),
});
export type EncoderChoice = z.infer<typeof choiceSchema>;

export const choiceKey = (role: EncoderRole): string => `${ENCODERS_FOLDER}/${role}.json`;

export async function choiceFor(files: FileStore, role: EncoderRole): Promise<EncoderChoice | null> {
  const text = await files.read(choiceKey(role)).catch(unlessAbsent);
  return text && choiceSchema.parse(JSON.parse(text.toString()));
}

/** An installation's encoders. It never contacts the hub: only an administrator's request does. */
export const encodersIn =
  (place: StorePlace): OpenEncoder =>
  async (role) => {
    const files = openFiles(place);
    const choice = await choiceFor(files, role);
    const label = ENCODER_LABELS[role];
    if (!choice)
      return { reason: `${label} needs an encoder, which an administrator can add under Text encoders.` };
    const { source, layer, copy } = choice;
    const isOwn = path.isAbsolute(source);
    const folder = isOwn && !copy ? source : await localEncoder(files, copy ?? folderNameOf(source));
    return loadEncoder(folder, { name: isOwn ? path.basename(source) : source, layer }).catch(
      (error: unknown) => {
        if (isInputError(error)) return { reason: `${label} was left out. ${error.message}` };
        throw error;
      },
    );
  };

const userCache = (): string =>
  path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'deltaread', 'encoders');

/** For a command: a folder, or a repository that is fetched at first use. Throws an InputError that says why not. */
export async function encoderFrom(source: string, layer?: number): Promise<Encoder> {
  if (existsSync(source) || !REPOSITORY.test(source)) return loadEncoder(path.resolve(source), { layer });
  return loadEncoder(await fetchEncoder(source, userCache()), { name: source, layer });
}

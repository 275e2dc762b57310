import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Import } from '@/lib/contracts/imports';
import { InputError } from '@/lib/domain/input-error';
import { getImport } from '@/lib/server/imports/imports';
import { createStudy } from '@/lib/server/studies/studies';
import { findStudy, type Installation } from './installation';
import { printProgress } from './output';

export function existing(file: string): string {
  if (!existsSync(file)) throw new InputError(`${file}: there is no such file or folder.`);
  return path.resolve(file);
}

export async function findOrCreateStudy(installation: Installation, name: string): Promise<string> {
  const known = await findStudy(installation, name);
  if (known) return known.id;
  const { studyId } = await installation.call(createStudy, { name, deltaMed: 'on' });
  printProgress(`Created the study "${name}". An administrator can add its people on its page.`);
  return studyId;
}

/** Waits until the import is at its preview, has failed, or is done and its pairs are registered. */
export async function waitFor({ call, seeToJobs }: Installation, importId: string): Promise<Import> {
  for (let told = ''; ; await sleep(200)) {
    await seeToJobs();
    const status = await call(getImport, { importId });
    const { state, progress, registrationsPending } = status;
    if (state === 'cancelled') throw new InputError('The import was cancelled.');
    if (state === 'preview' || state === 'failed' || (state === 'done' && registrationsPending === 0))
      return status;
    const stage = state === 'done' ? `Pairs to register: ${registrationsPending}` : (progress?.stage ?? told);
    if (stage !== told) printProgress(stage);
    told = stage;
  }
}

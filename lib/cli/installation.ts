import { InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import type { Study } from '@/lib/contracts/studies';
import { InputError } from '@/lib/domain/input-error';
import { OPERATOR } from '@/lib/server/auth/actor';
import { readConfig } from '@/lib/server/config';
import { callServer } from '@/lib/server/http/call-server';
import { serverOf } from '@/lib/server/storage/data-folder';
import { listStudies } from '@/lib/server/studies/studies';
import type { UseCase } from '@/lib/server/use-case';
import type { OutputOptions } from './output';

export interface InstallationOptions extends OutputOptions {
  data?: string;
}
export const dataOption = (): Option =>
  new Option('--data <dir>', 'the data folder (DELTAREAD_DATA, or ./data)');

export function checkedPort(text: string): string {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return text;
  throw new InvalidArgumentError('It must be a whole number up to 65535.');
}

export interface Installation {
  /** Where its pages are, or will be once it is started. */
  url: string;
  call<Input extends z.ZodType, Output extends z.ZodType>(
    useCase: UseCase<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>>;
  /** The name by which an import's job finds this path. It is relative where the files had to be uploaded. */
  offer(importId: string, source: string, into: string): Promise<string>;
  /** For a command that waits for a job: it runs the jobs itself while no other process is there to. */
  seeToJobs(): Promise<void>;
}

/** Only one process may open the embedded database, so there it works through the server if one is running. */
export async function withInstallation(
  options: InstallationOptions,
  work: (installation: Installation) => Promise<void>,
): Promise<void> {
  const config = readConfig({ DELTAREAD_DATA: options.data });
  const server = await serverOf(config.dataFolder);
  const url = config.publicUrl ?? server?.url ?? `http://127.0.0.1:${config.port}`;
  if (server && !config.databaseUrl)
    return work({
      url,
      call: ({ endpoint }, input) => callServer(server)(endpoint, input),
      offer: async (_, source) => source,
      async seeToJobs() {},
    });
  const { connectApp } = await import('@/lib/server/open-app');
  const { startJobs } = await import('@/lib/server/jobs/handlers');
  const { sendFiles } = await import('./send-files');
  const app = await connectApp(config);
  let isWorking = false;
  try {
    await work({
      url,
      call: (useCase, input) => useCase.run(app, OPERATOR, input),
      offer: (...given) => sendFiles(app, ...given),
      async seeToJobs() {
        if (isWorking || (await app.jobs.peers.isAnother('worker'))) return;
        isWorking = true;
        await startJobs(app);
      },
    });
  } finally {
    await app.close();
  }
}

export async function findStudy({ call }: Installation, nameOrId: string): Promise<Study | undefined> {
  return (await call(listStudies, {})).studies.find(({ id, name }) => [id, name].includes(nameOrId.trim()));
}

export async function requireStudyNamed(installation: Installation, nameOrId: string): Promise<Study> {
  const study = await findStudy(installation, nameOrId);
  if (!study) throw new InputError(`There is no study named "${nameOrId}".`);
  return study;
}

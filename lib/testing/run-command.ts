import path from 'node:path';
import { Command } from 'commander';
import { vi } from 'vitest';
import { temporaryFolder } from './write-temporary';

/** Runs a command in this process. Its words that name one of `files` become that file's path. */
export async function runCommand(
  adders: ((program: Command) => void)[],
  command: string,
  files: Record<string, string> = {},
): Promise<{ out: string; err: string }> {
  const folder = temporaryFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const program = new Command().exitOverride();
  for (const add of adders) add(program);
  try {
    await program.parseAsync(
      command.split(' ').map((word) => (word in files ? path.join(folder, word) : word)),
      { from: 'user' },
    );
    const [out, err] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(''));
    return { out, err };
  } finally {
    vi.restoreAllMocks();
  }
}

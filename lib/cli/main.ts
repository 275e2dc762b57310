import { Command, CommanderError } from 'commander';
import { isInputError } from '@/lib/domain/input-error';

const program = new Command('deltaread').description('Build and validate CT benchmarks.').exitOverride();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(isInputError(error) ? `deltaread: ${error.message}` : error);
    process.exitCode = 1;
  }
}

import { Command, CommanderError } from 'commander';
import { isApiError } from '@/lib/contracts/api-error';
import { isInputError } from '@/lib/domain/input-error';
import { addAgreementCommand } from './agreement';
import { addConvertCommand } from './convert';
import { addDiffCommand } from './diff';
import { addEventsCommands } from './events';
import { addExportCommand } from './export';
import { addImportCommand } from './import';
import { addInspectCommand } from './inspect';
import { addRegisterCommand } from './register';
import { addScoreCommand } from './score';
import { addServeCommand } from './serve';
import { addSynthesizeCommand } from './synthesize';
import { addUserCommand } from './user';

const program = new Command('deltaread').description('Build and validate CT benchmarks.').exitOverride();
addServeCommand(program);
addImportCommand(program);
addExportCommand(program);
addUserCommand(program);
addInspectCommand(program);
addConvertCommand(program);
addRegisterCommand(program);
addDiffCommand(program);
addEventsCommands(program);
addSynthesizeCommand(program);
addScoreCommand(program);
addAgreementCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(isInputError(error) || isApiError(error) ? `deltaread: ${error.message}` : error);
    process.exitCode = 1;
  }
}

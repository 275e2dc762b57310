import { Command, CommanderError } from 'commander';
import { isApiError } from '@/lib/contracts/api-error';
import { isInputError } from '@/lib/domain/input-error';

/** In the order of the help text. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  serve: async () => (await import('./serve')).addServeCommand,
  worker: async () => (await import('./worker')).addWorkerCommand,
  import: async () => (await import('./import')).addImportCommand,
  export: async () => (await import('./export')).addExportCommand,
  user: async () => (await import('./user')).addUserCommand,
  model: async () => (await import('./model')).addModelCommand,
  store: async () => (await import('./store')).addStoreCommand,
  backup: async () => (await import('./backup')).addBackupCommand,
  restore: async () => (await import('./restore')).addRestoreCommand,
  doctor: async () => (await import('./doctor')).addDoctorCommand,
  inspect: async () => (await import('./inspect')).addInspectCommand,
  convert: async () => (await import('./convert')).addConvertCommand,
  register: async () => (await import('./register')).addRegisterCommand,
  diff: async () => (await import('./diff')).addDiffCommand,
  measure: async () => (await import('./measure')).addMeasureCommand,
  questions: async () => (await import('./questions')).addQuestionsCommand,
  thresholds: async () => (await import('./questions')).addThresholdsCommand,
  events: async () => (await import('./events')).addEventsCommands,
  synthesize: async () => (await import('./synthesize')).addSynthesizeCommand,
  finebench: async () => (await import('./finebench')).addFineBenchCommand,
  score: async () => (await import('./score')).addScoreCommand,
  agreement: async () => (await import('./agreement')).addAgreementCommand,
};

const program = new Command('deltaread').description('Build and validate CT benchmarks.').exitOverride();
// Only the named command's code is loaded: it starts sooner, and a server keeps less in memory.
const [, , name = ''] = process.argv;
for (const load of Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]] : Object.values(COMMANDS))
  (await load())(program);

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

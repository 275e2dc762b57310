import { format } from 'node:util';
import pino from 'pino';
import { InputError } from '@/lib/domain/input-error';
import { describeError } from './describe-error';
import { outageOf } from './outage';

/** `unsafe` is `debug` with each error's own message, for work on the code without real patients. */
const LEVELS = ['unsafe', 'debug', 'info', 'warn', 'error', 'silent'];
const MAX_WAITING_BYTES = 8 * 2 ** 20;

function configuredLevel(): string {
  // On a terminal, a line for each request would push the start-up lines out of sight.
  const level = process.env.DELTAREAD_LOG || (process.stderr.isTTY ? 'warn' : 'info');
  if (LEVELS.includes(level)) return level;
  throw new InputError(`DELTAREAD_LOG is not usable: it must be one of ${LEVELS.join(', ')}.`);
}

function openLog(): pino.Logger {
  const level = configuredLevel();
  // A collector that stalls, or a full disk, loses lines and holds up nothing. Pino's own destination would
  // try to write them for ever as the process ends.
  const { stderr } = process;
  stderr.on('error', () => {});
  const destination = {
    write: (line: string): boolean => stderr.writableLength < MAX_WAITING_BYTES && stderr.write(line),
  };
  return pino(
    {
      level: level === 'unsafe' ? 'debug' : level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: level === 'unsafe' ? pino.stdSerializers.err : describeError },
    },
    destination,
  );
}

// The server's two bundles share one log.
const shared = globalThis as { deltareadLog?: pino.Logger };

/**
 * JSON lines on standard error. A message is a fixed sentence, and a field is an id of ours, a count or a
 * word from a fixed list: never a user's text, a file's name, an address or an error's message.
 */
export const log = (shared.deltareadLog ??= openLog());

/** The one way to log an error. Its own message is left out, since that may quote a value. */
export function logFailure(message: string, error: unknown, ids: Record<string, string | null> = {}): void {
  log.error({ ...ids, cause: outageOf(error)?.message, err: error }, message);
}

/** Next prints whole errors, such as that of a download which broke off, and so does Node as it gives up. */
export function takeOverConsole(): void {
  process.on('uncaughtException', (error) => {
    // Next has a listener of its own, which goes on serving.
    if (process.listenerCount('uncaughtException') > 1) return;
    logFailure('The process failed, and ends.', error);
    process.exit(1);
  });
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error) ?? new Error(format(...parts));
      log[level]({ err }, 'A library wrote to the console.');
    };
  }
}

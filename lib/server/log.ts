import { format } from 'node:util';
import { isMainThread } from 'node:worker_threads';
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
  // A collector that stalls, or a full disk, loses lines and never holds up a save. A thread may be ended at
  // any time, so it cannot leave lines waiting.
  const destination = pino.destination({ fd: 2, sync: !isMainThread, maxLength: MAX_WAITING_BYTES });
  destination.on('error', () => {});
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

// The server's two bundles share one log, so that their lines cannot interleave.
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

/** Next prints whole errors, such as that of a download which broke off, and their messages with them. */
export function takeOverConsole(): void {
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error) ?? new Error(format(...parts));
      log[level]({ err }, 'A library wrote to the console.');
    };
  }
}

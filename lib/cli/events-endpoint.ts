import { setMaxListeners } from 'node:events';
import { InvalidArgumentError, type Command } from 'commander';
import {
  apiKeySchema,
  DEFAULT_LIMITS,
  endpointUrlSchema,
  LONGEST_TIMEOUT_SECONDS,
  MOST_CONCURRENT_CALLS,
} from '@/lib/contracts/model-endpoints';
import type { Usage } from '@/lib/contracts/text-jobs';
import type { Engine } from '@/lib/domain/benchmarks/delta/engine';
import { InputError, isInputError } from '@/lib/domain/input-error';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask } from '@/lib/domain/prompt';
import { connect } from '@/lib/server/language-model/chat';
import { folderCache } from '@/lib/server/language-model/folder-cache';
import { Model } from '@/lib/server/language-model/model';
import { isModelError } from '@/lib/server/language-model/model-error';
import { printProgress } from './output';

export interface EndpointOptions {
  endpoint?: string;
  model?: string;
  concurrency: number;
  timeout: number;
  cache?: string;
}

/** In the environment, since any user of the machine can read a command line. */
const KEY_VARIABLE = 'DELTAREAD_MODEL_KEY';
const PROGRESS_EVERY_MS = 5000;

const upTo =
  (most: number) =>
  (typed: string): number => {
    if (/^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

export function addEndpointOptions(command: Command): Command {
  return command
    .option(
      '--endpoint <url>',
      `use a language model at this OpenAI-compatible address; a key goes in ${KEY_VARIABLE}`,
    )
    .option('--model <name>', "the endpoint's model")
    .option('--concurrency <calls>', 'calls at once', upTo(MOST_CONCURRENT_CALLS), DEFAULT_LIMITS.concurrency)
    .option(
      '--timeout <seconds>',
      'how long to wait for a reply',
      upTo(LONGEST_TIMEOUT_SECONDS),
      DEFAULT_LIMITS.timeoutSeconds,
    )
    .option('--cache <folder>', 'keep the replies here, so that a second run asks only for what is missing')
    .hook('preAction', (called) => {
      const { endpoint, model } = called.opts<EndpointOptions>();
      if (!endpoint !== !model) called.error('error: --endpoint and --model go together');
      // Not an option's own check, whose message would repeat a password in the address.
      const fault = endpoint && endpointUrlSchema.safeParse(endpoint).error?.issues[0].message;
      if (fault) called.error(`error: --endpoint ${fault}`);
    });
}

export interface Asked<Output> {
  /** In the rows' order, without the failed ones. */
  outputs: Output[];
  failed: { id: string; error: string }[];
  usage: Usage;
}

/** Does some work with the endpoint's model for each row. A row that fails does not stop the others. */
export async function askEach<Row extends { id: string }, Output>(
  options: EndpointOptions,
  rows: Row[],
  work: (row: Row, ask: Ask) => Promise<Output>,
): Promise<Asked<Output>> {
  const key = apiKeySchema.safeParse(process.env[KEY_VARIABLE] ?? '');
  if (!key.success) throw new InputError(`${KEY_VARIABLE} ${key.error.issues[0].message}.`);
  const connection = await connect({
    url: endpointUrlSchema.parse(options.endpoint),
    model: options.model ?? '',
    apiKey: key.data || null,
    concurrency: options.concurrency,
    timeoutSeconds: options.timeout,
  });
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const model = new Model(connection, stop.signal, options.cache ? await folderCache(options.cache) : null);
  const outcomes: ({ output: Output } | { id: string; error: string })[] = [];
  let done = 0;
  const waiting = rows.entries();
  const takeRows = async (): Promise<void> => {
    for (const [at, row] of waiting) {
      try {
        outcomes[at] = { output: await work(row, model.ask) };
      } catch (error) {
        if (isModelError(error) && error.stopsAll)
          throw new InputError(`${connection.settings.url}: ${error.message}`);
        if (!isModelError(error) && !isInputError(error)) throw error;
        outcomes[at] = { id: row.id, error: error.message };
      }
      done++;
    }
  };
  const progress = setInterval(() => printProgress(`${done} of ${rows.length} done.`), PROGRESS_EVERY_MS);
  try {
    await Promise.all(Array.from({ length: options.concurrency }, takeRows));
  } finally {
    clearInterval(progress);
    stop.abort();
  }
  return {
    outputs: outcomes.flatMap((outcome) => ('output' in outcome ? [outcome.output] : [])),
    failed: outcomes.filter((outcome) => 'error' in outcome),
    usage: model.usage,
  };
}

export const endpointEngine = (
  name: string,
  promptVersion: string,
  { model }: EndpointOptions,
  { data }: Lexicon,
): Engine => ({
  name,
  version: promptVersion,
  model,
  lexicon: { name: data.name, version: data.version },
});

/** A failed row is in no list of results, so the exit status must say that they are incomplete. */
export function reportFailures({ failed, usage }: Asked<unknown>): void {
  printProgress(
    `Tokens: ${usage.promptTokens} in, ${usage.completionTokens} out. Replies from the cache: ${usage.cachedCalls}.`,
  );
  for (const { id, error } of failed) printProgress(`${id} failed. ${error}`);
  if (failed.length > 0) process.exitCode = 1;
}

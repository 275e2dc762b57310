import { Command } from 'commander';
import { addEndpointOptions, askEach, type EndpointOptions } from '@/lib/cli/events-endpoint';
import { formatTable, printResult, type OutputOptions } from '@/lib/cli/output';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { accuracyOf, byRule, readSentences, shown } from './events-accuracy';

async function run(options: EndpointOptions & OutputOptions & { sentences: string }, command: Command) {
  if (!options.endpoint) command.error('error: give --endpoint and --model');
  const { heldOut } = readSentences(options.sentences);
  const startMs = performance.now();
  const { outputs, failed, usage } = await askEach(options, heldOut, async ({ id, text }, ask) => {
    return [id, await askEvents({ findings: text, impression: '' }, ask, builtInLexicon())] as const;
  });
  const seconds = (performance.now() - startMs) / 1000;
  const found = new Map(outputs);
  // The events of a sentence whose call failed count as missed.
  const engines = {
    endpoint: accuracyOf(heldOut, ({ id }) => found.get(id) ?? []),
    builtIn: accuracyOf(heldOut, byRule),
  };
  const { model } = options;
  printResult(
    options,
    { model, promptVersion: EVENTS_PROMPT_VERSION, seconds, usage, failed, ...engines },
    () =>
      formatTable(
        ['Measure', 'Value'],
        [
          ['sentences, failed', `${heldOut.length}, ${failed.length}`],
          ['seconds', seconds.toFixed(0)],
          ...Object.entries(usage),
          ...Object.entries(engines).flatMap(([engine, { typeF1, strictF1 }]) => [
            [`${engine}: type F1`, shown(typeF1)],
            [`${engine}: strict F1`, shown(strictF1)],
          ]),
        ],
      ),
  );
}

await addEndpointOptions(new Command('bench:endpoint'))
  .description(
    'extract events with a language model and by rule, from the held-out third of labelled sentences',
  )
  .requiredOption('--sentences <file>', 'lines of {text, events}')
  .option('--json', 'print JSON')
  .action(run)
  .parseAsync();

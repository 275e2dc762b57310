import type { Command } from 'commander';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { engineOf } from '@/lib/domain/benchmarks/delta/engine';
import { extractEvents, type ExtractedEvent } from '@/lib/domain/benchmarks/delta/extract-events';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { ownReport, REPORT_COLUMNS, REPORT_FIELDS } from '@/lib/formats/delta/report-table';
import {
  addEndpointOptions,
  askEach,
  endpointEngine,
  reportFailures,
  type EndpointOptions,
} from './events-endpoint';
import { engineLine, lexiconOption, openLexicon, openTable, type TextOptions } from './events-input';
import { formatTable, printProgress, printResult } from './output';

const sizeText = (axes: number[] | null): string => (axes ? `${axes.join(' x ')} mm` : '');

interface Result {
  id: string;
  patient_id?: string;
  events: (ExtractedEvent & { quote?: string })[];
}

const resultOf = (
  { id, patient, report }: { id: string; patient: string; report: Report | null },
  events: ExtractedEvent[],
): Result => ({
  id,
  ...(patient === id ? {} : { patient_id: patient }),
  events: events.map((event) => ({
    ...event,
    quote: report?.[event.span.section].slice(event.span.start, event.span.end),
  })),
});

async function run(file: string, options: TextOptions & EndpointOptions): Promise<void> {
  const [lexicon, table] = [await openLexicon(options), await openTable(file)];
  if (!table.has(...REPORT_FIELDS)) throw table.lacks(REPORT_COLUMNS);
  table.notes.forEach(printProgress);
  const given = table.rows.map(({ id, patient, cells }) => ({ id, patient, report: ownReport(cells) }));
  const emptyIds = given.filter(({ report }) => !report).map(({ id }) => id);
  if (emptyIds.length > 0)
    printProgress(`Rows without text: ${emptyIds.length}, the first being ${emptyIds[0]}.`);

  const asked =
    options.endpoint &&
    (await askEach(options, given, async (row, ask) =>
      resultOf(row, row.report ? await askEvents(row.report, ask, lexicon) : []),
    ));
  if (asked) reportFailures(asked);
  const reports = asked
    ? asked.outputs
    : given.map((row) => resultOf(row, row.report ? extractEvents(row.report, lexicon).events : []));
  const engine = asked
    ? endpointEngine('endpoint-events', EVENTS_PROMPT_VERSION, options, lexicon)
    : engineOf('built-in-events', lexicon);
  const spent = asked ? { failed: asked.failed, usage: asked.usage } : {};
  printResult(options, { reports, emptyIds, ...spent, engine }, () => {
    const rows = reports.flatMap(({ id, events }) =>
      events.length === 0
        ? [[id, '', 'no change stated', '', '']]
        : events.map(({ type, text, hedged, baselineMm, followupMm }) => [
            id,
            hedged ? `${type}?` : type,
            text,
            sizeText(baselineMm),
            sizeText(followupMm),
          ]),
    );
    return `${formatTable(['Report', 'Change', 'Finding', 'Before', 'Now'], rows)}\n\nExtracted by ${asked ? 'a model' : 'rule'}: ${engineLine(engine)}.`;
  });
}

export function addEventsCommands(program: Command): void {
  addEndpointOptions(program.command('events'))
    .description('extract change events from reports')
    .argument('<table>', "the columns id and text, or CT-ΔBench's or CT-RATE's own")
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(run);
  program
    .command('lexicon')
    .description('print the built-in clinical lexicon as JSON, to edit and pass with --lexicon')
    .option('--json', 'print it on one line')
    .action((options: TextOptions) => {
      const { data } = builtInLexicon();
      printResult(options, data, () => JSON.stringify(data, null, 2));
    });
}

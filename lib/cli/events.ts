import type { Command } from 'commander';
import { engineOf } from '@/lib/domain/benchmarks/delta/engine';
import { extractEvents } from '@/lib/domain/benchmarks/delta/extract-events';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { ownReport, REPORT_COLUMNS, REPORT_FIELDS } from '@/lib/formats/delta/report-table';
import { engineLine, lexiconOption, openLexicon, openTable, type TextOptions } from './events-input';
import { formatTable, printProgress, printResult } from './output';

const sizeText = (axes: number[] | null): string => (axes ? `${axes.join(' x ')} mm` : '');

async function run(file: string, options: TextOptions): Promise<void> {
  const [lexicon, table] = [await openLexicon(options), await openTable(file)];
  if (!table.has(...REPORT_FIELDS)) throw table.lacks(REPORT_COLUMNS);
  table.notes.forEach(printProgress);
  const emptyIds: string[] = [];
  const reports = table.rows.map(({ id, patient, cells }) => {
    const report = ownReport(cells);
    if (!report) emptyIds.push(id);
    const events = (report ? extractEvents(report, lexicon).events : []).map((event) => ({
      ...event,
      quote: report?.[event.span.section].slice(event.span.start, event.span.end),
    }));
    return { id, ...(patient === id ? {} : { patient_id: patient }), events };
  });
  if (emptyIds.length > 0)
    printProgress(`Rows without text: ${emptyIds.length}, the first being ${emptyIds[0]}.`);

  const engine = engineOf('built-in-events', lexicon);
  printResult(options, { reports, emptyIds, engine }, () => {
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
    return `${formatTable(['Report', 'Change', 'Finding', 'Before', 'Now'], rows)}\n\nExtracted by rule: ${engineLine(engine)}.`;
  });
}

export function addEventsCommands(program: Command): void {
  program
    .command('events')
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

import path from 'node:path';
import type { Command } from 'commander';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { engineOf } from '@/lib/domain/benchmarks/delta/engine';
import { askEvents, EVENTS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-events';
import { askSynthesis, SYNTHESIS_PROMPT_VERSION } from '@/lib/domain/benchmarks/delta/prompts/ask-synthesis';
import { synthesize } from '@/lib/domain/benchmarks/delta/synthesis/synthesize';
import type { Source, TracedSentence, Written } from '@/lib/domain/benchmarks/delta/synthesis/traced';
import { InputError } from '@/lib/domain/input-error';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask } from '@/lib/domain/prompt';
import { reportPairsIn, type ReportPair, type ReportPairs } from '@/lib/formats/delta/report-pairs';
import { decodeText, looksBinary } from '@/lib/formats/tables/decode-text';
import {
  addEndpointOptions,
  askEach,
  endpointEngine,
  reportFailures,
  type EndpointOptions,
} from './events-endpoint';
import {
  engineLine,
  lexiconOption,
  openLexicon,
  openTable,
  readInput,
  type TextOptions,
} from './events-input';
import { printProgress, printResult } from './output';

async function readExam(file: string): Promise<ReportPair['baseline']> {
  const text = decodeText(await readInput(file));
  if (looksBinary(text) || /^(?:%PDF|\{\\rtf)/.test(text))
    throw new InputError(`${file}: this is not plain text.`);
  if (!text.trim()) throw new InputError(`${file}: the report is empty.`);
  const at = text.search(/^[ \t]*(?:impressions?|conclusions?)[ \t]*(?::|$)/im);
  const report =
    at < 0 ? { findings: text, impression: '' } : { findings: text.slice(0, at), impression: text.slice(at) };
  return { scan: '', report };
}

async function pairsIn(first: string, second: string | undefined): Promise<ReportPairs> {
  if (!second) return reportPairsIn(await openTable(first));
  const id = path.parse(second).name;
  const pair = { id, patient: id, baseline: await readExam(first), followup: await readExam(second) };
  return { pairs: [pair], skipped: [], notes: [] };
}

const sourceLine = ({ timepoint, quote }: Source): string =>
  `      ${timepoint === 'baseline' ? 'baseline: ' : 'follow-up:'} ${quote.replace(/\s+/g, ' ')}`;

function sectionText(
  sentences: TracedSentence[],
  section: TracedSentence['section'],
  withSources: boolean,
): string[] {
  return sentences
    .filter((sentence) => sentence.section === section)
    .flatMap(({ text, sources }) => [`  ${text}`, ...(withSources ? sources.map(sourceLine) : [])]);
}

interface Result extends Omit<Written, 'report'> {
  id: string;
  patient_id: string;
  VolumeName_A: string;
  VolumeName_B: string;
  Findings_EN: string;
  Impressions_EN: string;
  events: ChangeEvent[];
}

const resultOf = (
  { id, patient, baseline, followup }: ReportPair,
  { report, events, sentences, unread }: Written & { events: ChangeEvent[] },
): Result => ({
  id,
  patient_id: patient,
  VolumeName_A: baseline.scan,
  VolumeName_B: followup.scan,
  Findings_EN: report.findings,
  Impressions_EN: report.impression,
  events,
  sentences,
  unread,
});

async function writeByModel(pair: ReportPair, ask: Ask, lexicon: Lexicon): Promise<Result> {
  const written = await askSynthesis(
    { baseline: pair.baseline.report, followup: pair.followup.report },
    ask,
    lexicon,
  );
  const events = (await askEvents(written.report, ask, lexicon)).map(({ type, text }) => ({ type, text }));
  return resultOf(pair, { ...written, events });
}

async function run(
  first: string,
  second: string | undefined,
  options: TextOptions & EndpointOptions & { sources?: boolean },
): Promise<void> {
  const lexicon = await openLexicon(options);
  const { pairs, skipped, notes } = await pairsIn(first, second);
  const firstSkipped =
    skipped.length > 0 ? ` The first skipped is ${skipped[0].id}: ${skipped[0].reason}` : '';
  if (pairs.length === 0) throw new InputError(`${first}: it holds no pair of reports.${firstSkipped}`);
  [...notes, ...(firstSkipped ? [`Skipped: ${skipped.length}.${firstSkipped}`] : [])].forEach(printProgress);

  const asked =
    options.endpoint && (await askEach(options, pairs, (pair, ask) => writeByModel(pair, ask, lexicon)));
  if (asked) reportFailures(asked);
  const reports = asked
    ? asked.outputs
    : pairs.map((pair) => resultOf(pair, synthesize(pair.baseline.report, pair.followup.report, lexicon)));
  const engine = asked
    ? endpointEngine(
        'endpoint-synthesis',
        `${SYNTHESIS_PROMPT_VERSION}.${EVENTS_PROMPT_VERSION}`,
        options,
        lexicon,
      )
    : engineOf('built-in-synthesis', lexicon);
  const spent = asked ? { failed: asked.failed, usage: asked.usage } : {};
  printResult(options, { reports, skipped, ...spent, engine }, () =>
    [
      ...reports.flatMap(({ id, sentences, unread }) => [
        id,
        'Difference Findings',
        ...sectionText(sentences, 'findings', !!options.sources),
        'Difference Impression',
        ...sectionText(sentences, 'impression', false),
        ...(unread.length > 0 ? ['Not compared', ...unread.map(sourceLine)] : []),
        '',
      ]),
      `Written by ${asked ? 'a model' : 'rule'} from the reports alone: ${engineLine(engine)}.`,
    ].join('\n'),
  );
}

export function addSynthesizeCommand(program: Command): void {
  addEndpointOptions(program.command('synthesize'))
    .description('write a difference report from a baseline and a follow-up report')
    .argument('<reports>', 'a table of reports or of pairs, or the baseline report as a text file')
    .argument('[followup]', 'the follow-up report as a text file')
    .option('--sources', 'quote the sources under each finding; JSON always holds them')
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(run);
}

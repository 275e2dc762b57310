import { encoderScores, type DeltaEncoders } from '@/lib/domain/benchmarks/delta/encoder-scores';
import { engineOf } from '@/lib/domain/benchmarks/delta/engine';
import {
  DELTA_METRICS,
  ENCODER_METRICS,
  talliesOf,
  type PairScore,
} from '@/lib/domain/benchmarks/delta/metrics';
import { needsExtraction, scorePair, type DeltaText } from '@/lib/domain/benchmarks/delta/score';
import { groupBy } from '@/lib/domain/group-by';
import { readReportTable } from '@/lib/formats/delta/report-table';
import { pairKey, patientKey, predictionRows, unnamedPairKey } from '@/lib/formats/delta/score-tables';
import type { Benchmark, Scoring } from './benchmark';

async function encodersFor({ openEncoder, note }: Scoring<void>): Promise<DeltaEncoders> {
  const encoders: DeltaEncoders = {};
  for (const role of ['bertScore', 'bleurt'] as const) {
    const found = await openEncoder(role);
    if ('reason' in found) note(found.reason);
    else encoders[role] = found;
  }
  return encoders;
}

export const deltaBenchmark: Benchmark<DeltaText, DeltaText, PairScore, void> = {
  id: 'delta',
  version: '1',
  kinds: ['report', 'events'],
  unitName: 'case',
  fileHelp:
    'A row for each case, with patient_id (and VolumeName_A and VolumeName_B for a patient with several), and either events, or a report as text or as Findings_EN and Impressions_EN.',
  options: [
    {
      key: 'encoders',
      label: 'BERTScore and BLEURT',
      choices: [
        { value: 'use', label: 'Compute them' },
        { value: 'skip', label: 'Leave them out (faster)' },
      ],
    },
  ],

  unitsOf: (patient) =>
    [...groupBy(patient, ({ caseId }) => caseId)].map(([caseId, entries]) => {
      const [{ case: of }] = entries;
      const { baseline, followup } = of.volumes;
      const items = entries.flatMap((entry) => entry.items);
      const contents = items.map(({ content }) => content);
      const report = contents.findLast((content) => content.kind === 'report');
      return {
        id: caseId,
        caseId,
        name: `Case ${of.number}`,
        keys: [
          baseline && followup ? pairKey(baseline.name, followup.name) : unnamedPairKey(of.patient),
          patientKey(of.patient),
        ],
        itemIds: items.map(({ id }) => id),
        reference: {
          events: contents.findLast((content) => content.kind === 'events')?.events ?? null,
          report: report ? { findings: report.findings, impression: report.impression } : null,
        },
      };
    }),

  async read(bytes, name) {
    const table = await readReportTable(bytes, name);
    return { rows: predictionRows(table), notes: table.notes };
  },

  toRate: ({ report, events }) => [
    ...(report ? [{ kind: 'report' as const, ...report }] : []),
    ...(events
      ? [{ kind: 'events' as const, events: events.map(({ type, text }) => ({ type, text })) }]
      : []),
  ],

  async measure(pairs, scoring) {
    const { lexicon, options, note, progress } = scoring;
    const hasText = pairs.some(({ prediction }) => prediction?.report);
    const extracted = (['reference', 'prediction'] as const).map((side) => ({
      side,
      count: pairs.filter(({ [side]: text }) => text && needsExtraction(text)).length,
    }));
    for (const { side, count } of extracted.filter((each) => each.count > 0)) {
      const { version } = engineOf('built-in-events', lexicon);
      note(
        `The built-in extractor (version ${version}) read the ${side}’s events from its report in ${count} of ${pairs.length} cases.`,
      );
    }
    const encoders = hasText && options.encoders === 'use' ? await encodersFor(scoring) : {};
    const { scores, notes } = await encoderScores(
      pairs,
      encoders,
      Object.keys(encoders).length > 0 ? progress : undefined,
    );
    notes.forEach(note);
    return pairs.map(({ reference, prediction }, at) => ({
      ...scorePair(reference, prediction, hasText, lexicon),
      ...scores[at],
    }));
  },

  tally: ({ detail }) => talliesOf(detail),
  metrics: (_, sums) => [...DELTA_METRICS, ...ENCODER_METRICS.filter(({ key }) => sums.includes(key))],
};

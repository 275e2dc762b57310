import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { answerText } from '@/lib/domain/benchmarks/finebench/answer';
import {
  afterJudgements,
  scoreCandidate,
  type Candidate,
  type CandidateScore,
  type FineReference,
} from '@/lib/domain/benchmarks/finebench/candidate';
import { FINEBENCH_VERSIONS } from '@/lib/domain/benchmarks/finebench/detail';
import { FINEBENCH_METRICS, talliesOf } from '@/lib/domain/benchmarks/finebench/metrics';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { isScored } from '@/lib/domain/benchmarks/finebench/score-report';
import { groupBy } from '@/lib/domain/group-by';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { readReportTable } from '@/lib/formats/delta/report-table';
import { patientKey } from '@/lib/formats/delta/score-tables';
import { candidateRows, reportKey } from '@/lib/formats/finebench/report-rows';
import { volumeOf } from '@/lib/formats/release/benchmark-files';
import type { Benchmark, ScoredEntry, Unit } from '../leaderboard/benchmark';
import { inParts } from '../leaderboard/release-units';
import { releaseSchema } from './schema';
import { reportKeyOf, sourceReports } from './source-reports';

interface Setting {
  schema: FineSchema;
  /** The source reports, by `reportKeyOf`. */
  reports: Record<string, Report>;
}

/** One for each report. An exam that is in two cases is one report. */
export function reportUnits(
  patient: ScoredEntry[],
  reports: Setting['reports'],
): (Unit<FineReference> & { volume: string })[] {
  const rows = patient.flatMap(({ caseId, case: of, items }) =>
    items.flatMap(({ content, answer, ...item }) =>
      content.kind === 'finebench' && answer !== null ? { ...item, content, answer, caseId, case: of } : [],
    ),
  );
  return [...groupBy(rows, volumeOf)].map(([volume, own]) => {
    const [{ caseId, case: of, content }] = own;
    const id = reportKeyOf({ caseId, timepoint: content.timepoint });
    const isPair = of.volumes.baseline !== null && of.volumes.followup !== null;
    return {
      id,
      caseId,
      volume,
      name: `Case ${of.number}${isPair ? `, ${TIMEPOINT_LABELS[content.timepoint].toLowerCase()}` : ''}`,
      keys: [reportKey(volume), patientKey(of.patient)],
      itemIds: own.map((item) => item.id),
      reference: {
        report: reports[id] ?? null,
        questions: own.map(
          ({
            id: itemId,
            content: { question, finding, attribute, answerType, choices, unit },
            answer,
            detail,
          }) => ({
            id: itemId,
            ...{ question, finding, attribute, answerType, choices, unit, answer },
            spans: detail?.kind === 'finebench' ? detail.spans : [],
          }),
        ),
      },
    };
  });
}

export const fineBenchmark: Benchmark<FineReference, Candidate, CandidateScore, Setting> = {
  id: 'finebench',
  version: FINEBENCH_VERSIONS.score,
  kinds: ['finebench'],
  unitName: 'report',
  fileHelp:
    'A row for each report, with VolumeName (or id, for a patient with one report), and the model’s report as text or as Findings_EN and Impressions_EN.',
  options: [],

  async load(db, { releaseId, caseIds }) {
    const entries = await db.releaseEntry.findMany({
      where: { releaseId, kind: 'finebench', caseId: caseIds && { in: caseIds } },
      select: { caseId: true },
    });
    const reports: Setting['reports'] = {};
    for (const part of inParts(entries))
      Object.assign(
        reports,
        Object.fromEntries(
          await sourceReports(
            db,
            part.map(({ caseId }) => caseId),
          ),
        ),
      );
    return { schema: await releaseSchema(db, releaseId), reports };
  },
  unitsOf: (patient, { reports }) => reportUnits(patient, reports),
  read: async (bytes, name) => candidateRows(await readReportTable(bytes, name)),

  fromReader({ questions }, responses) {
    const answers = questions.filter(isScored).flatMap(({ id }) => {
      const response = responses.get(id);
      return response?.kind === 'finebench' && response.answer
        ? [[id, { value: answerText(response.answer), spans: [] }]]
        : [];
    });
    return answers.length > 0 ? { report: null, answers: Object.fromEntries(answers) } : null;
  },

  toJudge: ({ questions }, { report, answers }) => ({
    text: report ?? undefined,
    choices: [
      { value: 1, label: 'Right' },
      { value: 0.5, label: 'Partly' },
      { value: 0, label: 'Wrong or missing' },
    ],
    parts: questions
      .filter((one) => isScored(one) && (report || answers?.[one.id]))
      .map(({ id, question, answer }) => ({
        part: id,
        question,
        reference: answer,
        answer: report ? undefined : (answers?.[id].value ?? 'not stated'),
      })),
  }),

  async measure(pairs, { setting, lexicon, note, progress }) {
    const byRule = pairs.flatMap(({ reference, prediction }) =>
      prediction?.report
        ? reference.questions.filter((one) => isScored(one) && !prediction.answers?.[one.id])
        : [],
    ).length;
    if (byRule > 0)
      note(`Questions that the built-in engine (version ${FINEBENCH_VERSIONS.facts}) answered: ${byRule}.`);
    const textless = pairs.filter(
      ({ reference, prediction }) => prediction?.report && !reference.report,
    ).length;
    if (textless > 0)
      note(`Precision and ROUGE-L leave out the reports whose reference text the study lacks: ${textless}.`);
    return pairs.map(({ reference, prediction }, at) => {
      if (at % 50 === 0) progress(at / pairs.length);
      return scoreCandidate(reference, prediction, setting.schema, lexicon);
    });
  },
  tally: ({ detail }, judgements) => talliesOf(afterJudgements(detail, judgements)),
  metrics: () => FINEBENCH_METRICS,
};

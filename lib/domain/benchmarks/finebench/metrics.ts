import { ratio, type Metric, type Tally } from '@/lib/domain/leaderboard/tally';
import type { Check, ReportScore } from './score-report';

const NO_QUESTIONS = 'No reference report has a question.';
const NO_CLAIMS = 'No candidate report states a finding.';
const score = ratio('score', 'reports');
const precision = ratio('precision', 'claiming');

/** The paper does not say how it pools reports. `score` gives each the same weight, and `perQuestion` each question. */
export const FINEBENCH_METRICS: Metric[] = [
  { key: 'score', label: 'FineBench score', of: score, reason: NO_QUESTIONS, isOverallOnly: true },
  { key: 'precision', label: 'Precision', of: precision, reason: NO_CLAIMS, isOverallOnly: true },
  {
    key: 'f1',
    label: 'F1',
    of: (sum) => (score(sum) === 0 ? 0 : (2 * score(sum) * precision(sum)) / (score(sum) + precision(sum))),
    reason: 'It needs both a score and a precision.',
    isOverallOnly: true,
  },
  {
    key: 'perQuestion',
    label: 'Credit per question',
    of: ratio('credit', 'questions'),
    reason: NO_QUESTIONS,
  },
  {
    key: 'perClaim',
    label: 'Credit per claim',
    of: ratio('claimCredit', 'claims'),
    reason: NO_CLAIMS,
  },
  {
    key: 'notStated',
    label: 'Not stated',
    of: ratio('nulls', 'questions'),
    reason: NO_QUESTIONS,
    lowerIsBetter: true,
    isMinor: true,
  },
  {
    key: 'rougeL',
    label: 'ROUGE-L',
    of: ratio('rougeL', 'texts'),
    reason: 'It needs report text on both sides.',
    isOverallOnly: true,
  },
];

const groupsOf = ({ finding, attribute }: Check): Tally['groups'] => ({
  Finding: [finding ?? 'not given'],
  Attribute: [attribute ?? 'not given'],
  ...(finding && attribute && { 'Finding and attribute': [`${finding}: ${attribute}`] }),
});

/** One for each question and each claim, so that they can be grouped, and one for the text. */
export const talliesOf = ({ answers, claims, rougeL }: ReportScore): Tally[] => [
  ...answers.map((check) => ({
    sums: {
      score: check.credit / answers.length,
      reports: 1 / answers.length,
      credit: check.credit,
      questions: 1,
      nulls: check.answer === null ? 1 : 0,
    },
    groups: groupsOf(check),
  })),
  ...claims.map((check) => ({
    sums: {
      precision: check.credit / claims.length,
      claiming: 1 / claims.length,
      claimCredit: check.credit,
      claims: 1,
    },
    groups: groupsOf(check),
  })),
  ...(rougeL === null ? [] : [{ sums: { rougeL, texts: 1 } }]),
];

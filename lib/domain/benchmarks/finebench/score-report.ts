import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Report } from '../delta/change-event';
import type { ReportSpan } from '../delta/reading/statements';
import { rougeL } from '@/lib/domain/text-metrics/rouge';
import { answerQuestion } from './answer-question';
import { buildQuestions, type KeyedQuestion } from './build-questions';
import { markAnswer } from './credit';
import { extractFacts } from './extract-facts';
import { NORMAL } from './observation';
import { NO_ANSWER, type Answer } from './read-answer';
import type { FineSchema } from './schema';

/** One line of a report's checklist. */
export interface Check {
  question: string;
  finding: string | null;
  attribute: string | null;
  /** What the report that the question came from says, and where. */
  expected: string;
  expectedSpans: ReportSpan[];
  /** What the other report says, and where. Null is the paper's `[NULL]`. */
  answer: string | null;
  answerSpans: ReportSpan[];
  /** 1, 0.5 or 0. */
  credit: number;
  reason: string;
}

export interface ReportScore {
  /** The reference's questions, answered from the candidate: the paper's direction. */
  answers: Check[];
  /** The candidate's questions, answered from the reference. */
  claims: Check[];
  rougeL: number | null;
}

export const checkOf = (asked: KeyedQuestion, { value, spans }: Answer, lexicon: Lexicon): Check => ({
  question: asked.question,
  finding: asked.finding,
  attribute: asked.attribute,
  expected: asked.answer,
  expectedSpans: asked.spans,
  answer: value,
  answerSpans: spans,
  ...markAnswer(asked, asked.answer, value, lexicon),
});

export const meanCredit = (checks: readonly { credit: number }[]): number | null =>
  checks.length === 0 ? null : checks.reduce((sum, { credit }) => sum + credit, 0) / checks.length;

/** The paper asks only about findings that are present. */
export const isScored = ({ attribute }: KeyedQuestion): boolean => attribute !== NORMAL;

const textOf = (report: Report | null): string =>
  report ? `${report.findings} ${report.impression}`.trim() : '';
const rougeOf = (reference: Report | null, candidate: Report | null): number | null =>
  reference && rougeL(textOf(reference), textOf(candidate)).f1;

export interface Texts {
  /** Without one, only the given questions are asked. */
  reference: Report | null;
  /** Null where it is missing, which answers nothing. */
  candidate: Report | null;
  /** Built from the reference unless given. */
  questions?: KeyedQuestion[];
}

/** Both directions, with the built-in engine. */
export function scoreReport(
  { reference, candidate, questions }: Texts,
  schema: FineSchema,
  lexicon: Lexicon,
): ReportScore {
  const [wanted, given] = [reference, candidate].map((report) =>
    report ? extractFacts(report, lexicon) : [],
  );
  const asked = questions ?? (reference ? buildQuestions(reference, wanted, schema, lexicon) : []);
  // A question from elsewhere does not say where the reference answers it.
  const placed = (one: KeyedQuestion): KeyedQuestion =>
    one.spans.length > 0 ? one : { ...one, spans: answerQuestion(one, wanted, lexicon).spans };
  return {
    answers: asked
      .filter(isScored)
      .map((one) =>
        checkOf(placed(one), candidate ? answerQuestion(one, given, lexicon) : NO_ANSWER, lexicon),
      ),
    claims: (reference && candidate ? buildQuestions(candidate, given, schema, lexicon) : []).map((one) =>
      checkOf(one, answerQuestion(one, wanted, lexicon), lexicon),
    ),
    rougeL: rougeOf(reference, candidate),
  };
}

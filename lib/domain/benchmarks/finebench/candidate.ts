import { overruled, type Judgement } from '@/lib/domain/leaderboard/tally';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Report } from '../delta/change-event';
import type { KeyedQuestion } from './build-questions';
import type { Answer } from './read-answer';
import type { FineSchema } from './schema';
import { checkOf, isScored, scoreReport, type Check, type ReportScore } from './score-report';

/** A released report: its text, where the study has it, and its questions with their items' ids. */
export interface FineReference {
  report: Report | null;
  questions: (KeyedQuestion & { id: string })[];
}

/** A model's report, which the built-in engine answers from unless a language model has; or a physician's answers. */
export interface Candidate {
  report: Report | null;
  /** By item. */
  answers?: Record<string, Answer>;
  /** The report's own questions, with the reference's answers. */
  claims?: { asked: KeyedQuestion; answer: Answer }[];
}

/** `part` is what a physician's overruling names. */
export type PartCheck = Check & { part: string };

export interface CandidateScore extends ReportScore {
  answers: PartCheck[];
  claims: PartCheck[];
}

export function scoreCandidate(
  { report, questions }: FineReference,
  candidate: Candidate | null,
  schema: FineSchema,
  lexicon: Lexicon,
): CandidateScore {
  const given = candidate?.answers ?? {};
  // A physician is scored on the questions that they were asked.
  const asked = questions.filter((one) => isScored(one) && (candidate?.report !== null || one.id in given));
  const unanswered = asked.filter(({ id }) => !(id in given));
  const byRule = scoreReport(
    { reference: report, candidate: candidate?.report ?? null, questions: unanswered },
    schema,
    lexicon,
  );
  const answers = asked.map((one) =>
    one.id in given ? checkOf(one, given[one.id], lexicon) : byRule.answers[unanswered.indexOf(one)],
  );
  const claims =
    candidate?.claims?.map((claim) => checkOf(claim.asked, claim.answer, lexicon)) ?? byRule.claims;
  const rougeL = candidate?.report === null ? null : byRule.rougeL;
  return {
    answers: answers.map((check, at) => ({ ...check, part: asked[at].id })),
    claims: claims.map((check) => ({ ...check, part: `claim: ${check.question}`.slice(0, 200) })),
    rougeL,
  };
}

/** As it counts, once physicians have had their word. */
export function afterJudgements(score: CandidateScore, judgements: readonly Judgement[]): CandidateScore {
  const judged = (check: PartCheck): PartCheck => {
    const credit = overruled(judgements, check.part);
    return credit === null ? check : { ...check, credit, reason: `Overruled from ${check.credit}` };
  };
  return { ...score, answers: score.answers.map(judged), claims: score.claims.map(judged) };
}

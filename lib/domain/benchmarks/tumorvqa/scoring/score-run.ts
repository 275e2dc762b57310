import type { TumorEvidence, TumorForm } from '../question';
import { authorsLetter, withoutThinking } from './authors-parsing';
import { footingsOf, type Footing } from './chain';
import { formOfReplies, isPass, isWithin, markReply, thresholdMra, TOLERANCES_PERCENT } from './score';
import type { Mark, Parsing, Reference } from './score';

export interface TumorReference extends Reference {
  /** The same for the questions of one scan. */
  scan: string;
  organs: string[];
  /** Of a derived question. */
  reasoning?: string;
  evidence?: TumorEvidence[];
}

export interface TumorPrediction {
  /** All that the model said. */
  reply: string;
  /** The answer that its own harness took from that. */
  extracted?: string;
  /** How it was asked, where that is known. */
  form?: TumorForm;
}

export interface ScoringChoices {
  form: TumorForm | 'auto';
  parsing: Parsing;
}

/** One question's outcome, as it is stored. */
export interface QuestionScore extends Omit<Mark, 'relativeError'> {
  form: TumorForm;
  isPass: boolean;
  footing: Footing;
  /** Of a free-text number: the second MRA, and the tolerances that it is within. */
  number?: { thresholdMra: number; within: number[] };
}

/** The authors' result files hold the letter that their parser took, which the careful one does not trust. */
function replyOf({ reply, extracted }: TumorPrediction, parsing: Parsing): string {
  if (!extracted) return reply;
  const isTheirs = withoutThinking(reply) !== '' && extracted === authorsLetter(reply);
  return parsing === 'careful' && isTheirs ? reply : extracted;
}

export interface ScoredPair {
  reference: TumorReference;
  prediction: TumorPrediction | null;
  /** Tells one reader's answers from another's. */
  readerId?: string | null;
}

/** Null for a question that cannot be scored. A missing prediction is wrong. */
export function scoreQuestions(
  pairs: readonly ScoredPair[],
  choices: ScoringChoices,
): (QuestionScore | null)[] {
  const { parsing } = choices;
  const replies = pairs.map(({ prediction }) => (prediction ? replyOf(prediction, parsing) : ''));
  const stated = pairs.find(({ prediction }) => prediction?.form)?.prediction?.form;
  const withOptions = replies.filter((_, place) => pairs[place].reference.letters.length > 0);
  const usual = choices.form === 'auto' ? (stated ?? formOfReplies(withOptions)) : choices.form;

  function formOf({ reference, prediction }: ScoredPair, reply: string): TumorForm {
    if (choices.form !== 'auto') return prediction?.form ?? usual;
    if (reference.letters.length === 0) return 'free';
    return (
      prediction?.form ?? (reference.answer === null || /^\(?[A-D][.)]?$/.test(reply) ? 'choice' : usual)
    );
  }
  const marked = pairs.map((pair, place) => {
    const form = formOf(pair, replies[place]);
    const mark = markReply(pair.reference, replies[place], form, parsing);
    if (!mark) return null;
    const { relativeError, ...rest } = mark;
    const number = relativeError !== undefined && {
      thresholdMra: thresholdMra(relativeError),
      within: TOLERANCES_PERCENT.filter((percent) => isWithin(relativeError, percent)),
    };
    return { ...rest, form, isPass: isPass(pair.reference.content, mark), ...(number && { number }) };
  });
  const footings = footingsOf(
    pairs.map(({ reference: { scan, organs, content }, prediction, readerId }, place) => {
      const { subtype, level } = content;
      const mark = prediction && marked[place];
      return mark && { scan: `${scan} ${readerId ?? ''}`, organs, subtype, level, isPass: mark.isPass };
    }),
  );
  return marked.map((mark, place) => mark && { ...mark, footing: footings[place] });
}

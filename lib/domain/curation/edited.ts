import { withAnswer } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { Question } from '@/lib/domain/study/item';
import type { ValueOf } from '@/lib/domain/study/response';
import type { Verdict } from './verdict';

export type Curation = ValueOf<'curation'>;

export interface Wording {
  content: Question;
  answer: string | null;
}

/** The question and answer as a verdict leaves them. An edited answer that is not among the choices joins them. */
export function wordingAfter(original: Wording, verdict: Curation | null): Wording {
  if (verdict?.verdict !== 'edited') return original;
  const answer = verdict.answer.trim();
  const content = { ...original.content, question: verdict.question.trim() };
  if (content.kind === 'finebench' && content.answerType === 'choice') {
    const listed = content.choices.find((choice) => choice.toLowerCase() === answer.toLowerCase());
    return {
      content: { ...content, choices: [...content.choices, ...(listed ? [] : [answer])] },
      answer: listed ?? answer,
    };
  }
  if (content.kind !== 'tumorvqa') return { content, answer };
  if (content.question !== original.content.question) delete content.choiceStem;
  return { content: withAnswer(content, original.answer, answer), answer };
}

/** An edit that changes nothing is an acceptance. */
export function effectiveVerdict({ content, answer }: Wording, said: Curation): Curation['verdict'] {
  const unchanged = said.question.trim() === content.question && said.answer.trim() === (answer ?? '');
  return said.verdict === 'edited' && unchanged ? 'accepted' : said.verdict;
}

export const searchable = (...texts: (string | null | undefined)[]): string =>
  texts.filter(Boolean).join('\n').toLowerCase();

/** A change of verdict. An edit starts from any earlier one, and a reason does not carry over to another verdict. */
export function withVerdict(
  original: Wording,
  value: Curation,
  verdict: Verdict,
  suggestedReason = '',
): Curation {
  if (value.verdict === verdict) return value;
  const start = {
    question: value.question || original.content.question,
    answer: value.answer || (original.answer ?? ''),
  };
  return {
    ...value,
    verdict,
    reason: verdict === 'rejected' ? suggestedReason : '',
    ...(verdict === 'edited' && start),
  };
}

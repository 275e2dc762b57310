import { typedNumber } from '../finebench/answer';
import { isCount, letterOf, type TumorDetail, type TumorForm, type TumorQuestion } from './question';
import { optionNamed, readYes, sameAnswerWords } from './scoring/read-choice';
import { readNumber } from './scoring/read-number';

/** What a reader said: the chosen option's text, or what they typed. */
export interface TumorAnswer {
  form: TumorForm;
  answer: string;
}

/** Two readers' measurements agree within this share of the smaller. */
const CLOSE_NUMBERS = 0.1;

export const formOf = ({ options }: TumorQuestion): TumorForm => (options.length > 0 ? 'choice' : 'free');

export const isTumorAnswered = (asked: TumorQuestion, { form, answer }: TumorAnswer): boolean =>
  form === 'free' && asked.answerType === 'numeric' ? typedNumber(answer) !== null : answer.trim() !== '';

/** The number in a reader's answer. What they typed may have a decimal comma. */
export const numberSaid = ({ form, answer }: TumorAnswer): number | null =>
  form === 'free' ? typedNumber(answer) : readNumber(answer, null);

/** A reader's answer as a model's reply or a released answer would give it. */
export function tumorAnswerText({ answerType }: TumorQuestion, said: TumorAnswer): string {
  const number = answerType === 'numeric' && said.form === 'free' ? numberSaid(said) : null;
  return String(number ?? said.answer.trim());
}

/** Whether two wordings are the same answer to the question. Measurements may differ a little, and counts not. */
export function sameTumorAnswer(asked: TumorQuestion, a: string, b: string, band = CLOSE_NUMBERS): boolean {
  if (sameAnswerWords(a, b)) return true;
  if (asked.answerType === 'numeric') {
    const [x, y] = [a, b].map((text) => readNumber(text, asked.unit));
    if (x === null || y === null) return false;
    return x === y || (!isCount(asked) && Math.abs(x - y) < band * Math.min(Math.abs(x), Math.abs(y)));
  }
  if (asked.answerType === 'binary' && readYes(a) !== null) return readYes(a) === readYes(b);
  const [first, second] = [a, b].map((text) => optionNamed(text, asked.options));
  return first !== null && first === second;
}

/** The letters that count as right: the file's own, or where curation has changed the answer, those that say it. */
export function correctLetters(
  asked: TumorQuestion,
  answer: string | null,
  key?: TumorDetail['key'],
): string[] {
  if (key && key.letters.length > 0 && key.answer === answer) return key.letters;
  if (answer === null) return [];
  return asked.options.flatMap((option, place) =>
    sameTumorAnswer(asked, option, answer, 0) ? [letterOf(place)] : [],
  );
}

/**
 * The question once its answer has been corrected. An answer that no option gives takes the place of the one that was
 * right, so that the options stay as many and the letters as balanced.
 */
export function withAnswer<Asked extends TumorQuestion>(
  asked: Asked,
  was: string | null,
  answer: string,
): Asked {
  if (asked.options.length === 0 || correctLetters(asked, answer).length > 0) return asked;
  const [letter] = correctLetters(asked, was);
  const place = letter ? letter.charCodeAt(0) - 65 : asked.options.length - 1;
  return { ...asked, options: asked.options.with(place, answer) };
}

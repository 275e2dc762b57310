import { isCount, type TumorForm, type TumorQuestion } from '../question';
import { authorsLetter, authorsNumber, authorsWording, authorsYes, withoutThinking } from './authors-parsing';
import { answerWords, letterIn, optionNamed, readLetter, readYes, sameAnswerWords } from './read-choice';
import { readNumber } from './read-number';
import { answerPlaces, firstRead } from './reply-text';

/** `authors` reads replies as DeepTumorVQA's scorer does, faults included, for figures comparable with the paper's. */
export const PARSINGS = ['careful', 'authors'] as const;
export type Parsing = (typeof PARSINGS)[number];

export const TOLERANCES_PERCENT = [5, 10, 20, 50] as const;

export interface Reference {
  content: TumorQuestion;
  answer: string | null;
  /** The options that count as right. */
  letters: string[];
}

export interface Mark {
  /** 0 or 1, or for a free-text number its relative accuracy, max(0, 1 − relative error). */
  score: number;
  /** What the reply was taken to say. Null where nothing could be read in it. */
  read: string | null;
  /** Of a free-text number. Infinite where there is none, or the reference is zero and the reply is not. */
  relativeError?: number;
  /** Of a free-text yes or no: the reference, and the reply. */
  yes?: { expected: boolean; said: boolean | null };
  /** Of free-text wording: it is right, or one of reply and reference contains the other. */
  isPartlyRight?: boolean;
}

function markChoice({ content, letters }: Reference, reply: string, parsing: Parsing): Mark {
  if (parsing === 'authors') {
    const read = authorsLetter(reply);
    return { score: Number(read === letters.join(',')), read };
  }
  const listed = firstRead(
    reply,
    (text) => /^\W*([A-Z](?:\s*(?:,|and)\s*[A-Z])+)\W*$/.exec(text)?.[1] ?? null,
  );
  const chosen = listed?.match(/[A-Z]/g) ?? [readLetter(reply, content.options) ?? []].flat();
  const isRight = chosen.length > 0 && chosen.every((letter) => letters.includes(letter));
  return { score: Number(isRight), read: chosen.join(',') || null };
}

function markNumber(expected: number, said: number | null): Mark {
  const relativeError =
    said === null ? Infinity : said === expected ? 0 : Math.abs(said - expected) / Math.abs(expected);
  return { score: Math.max(0, 1 - relativeError), read: said === null ? null : String(said), relativeError };
}

/** A reply is right if it is the reference, or if of the question's options it names that one alone. */
function namesAnswer({ options }: TumorQuestion, answer: string, reply: string): boolean {
  const own = optionNamed(answer, options);
  const rivals = options.filter((option, place) => place !== own && !sameAnswerWords(option, answer));
  const numbersOf = (text: string): string[] => answerWords(text).filter((word) => /^\d$/.test(word));
  const [text] = answerPlaces(reply);
  if (sameAnswerWords(text, answer)) return true;
  // "Segments 7 and 8" holds "segment 7", and is another answer even where it is no option.
  const namesMore =
    /\bsegment/i.test(answer) && numbersOf(text).some((word) => !numbersOf(answer).includes(word));
  return rivals.length > 0 && !namesMore && optionNamed(text, [answer, ...rivals]) === 0;
}

function markWording({ content }: Reference, answer: string, reply: string, parsing: Parsing): Mark {
  const [said, expected] = [withoutThinking(reply), answer].map(authorsWording);
  const isRight = said === expected || (parsing === 'careful' && namesAnswer(content, answer, reply));
  const overlaps = said !== '' && expected !== '' && (said.includes(expected) || expected.includes(said));
  return {
    score: Number(isRight),
    read: said === '' ? null : answerPlaces(reply)[0].slice(0, 200),
    isPartlyRight: isRight || overlaps,
  };
}

/** Null where the question cannot be scored in this form: it has no key, or a reference that is not of its type. */
export function markReply(
  reference: Reference,
  reply: string,
  form: TumorForm,
  parsing: Parsing,
): Mark | null {
  const { content, answer, letters } = reference;
  if (form === 'choice') return letters.length > 0 ? markChoice(reference, reply, parsing) : null;
  if (answer === null) return null;
  const isCareful = parsing === 'careful';
  if (content.answerType === 'numeric') {
    const [expected, said] = [answer, withoutThinking(reply)].map((text) =>
      isCareful ? readNumber(text, content.unit) : authorsNumber(text),
    );
    return expected === null ? null : markNumber(expected, said);
  }
  if (content.answerType === 'binary') {
    const [expected, said] = [answer, withoutThinking(reply)].map(isCareful ? readYes : authorsYes);
    const read = said === null ? null : said ? 'yes' : 'no';
    if (expected !== null) return { score: Number(said === expected), read, yes: { expected, said } };
    if (!isCareful) return { score: 0, read };
  }
  return markWording(reference, answer, reply, parsing);
}

/** The second MRA in use: the share of the tolerances 5%, 10% … 50% that the error stays under. */
export const thresholdMra = (relativeError: number): number =>
  Array.from({ length: 10 }, (_, step) => (step + 1) / 20).filter((limit) => relativeError < limit - 1e-12)
    .length / 10;

export const isWithin = (relativeError: number, percent: number): boolean =>
  relativeError <= percent / 100 + 1e-12;

/** Right or wrong, for the chain: a count must be exact, and a measurement within 10%. */
export const isPass = (asked: Pick<TumorQuestion, 'subtype'>, { score, relativeError }: Mark): boolean =>
  relativeError === undefined || isCount(asked) ? score === 1 : isWithin(relativeError, 10);

/** Multiple choice if most of the replies that say anything give a letter. */
export function formOfReplies(replies: string[]): TumorForm {
  const said = replies.filter((reply) => withoutThinking(reply) !== '');
  const lettered = said.filter((reply) =>
    firstRead(reply, (text) => letterIn(text, 4) ?? (/^[A-D](?:,\s?[A-D])+$/.test(text) || null)),
  );
  return 2 * lettered.length >= said.length ? 'choice' : 'free';
}

import { correctLetters } from './answer';
import { isCount, type TumorDetail, type TumorQuestion } from './question';
import { readYes } from './scoring/read-choice';
import { readNumber } from './scoring/read-number';

export interface KeyedQuestion {
  content: TumorQuestion & { timepoint?: string };
  answer: string | null;
  detail?: TumorDetail | null;
}

/** What no abdomen gives. They are wide, so that a flag means an error and not a rare patient. */
const POSSIBLE: Record<string, [low: number, high: number]> = {
  'organ volume measurement': [0, 15_000],
  'organ aggregation': [0, 20_000],
  'lesion volume measurement': [0, 15_000],
  'organ HU measurement': [-1024, 1000],
  'tumor organ HU difference': [-2000, 2000],
  'tumor burden percentage': [0, 100],
  'largest lesion diameter': [0, 40],
  'largest lesion slice': [0, 100],
  'lesion burden change': [-100, Infinity],
};

function numberFault({ subtype, unit }: TumorQuestion, answer: string): string | null {
  const value = readNumber(answer, unit);
  if (value === null) return `The question takes a number, and the answer is “${answer}”.`;
  if (isCount({ subtype })) return Number.isInteger(value) && value >= 0 ? null : `${value} is not a count.`;
  const bounds = Object.hasOwn(POSSIBLE, subtype) ? POSSIBLE[subtype] : [-Infinity, Infinity];
  const [low, high] = bounds.map((bound) => (unit === 'mm' ? 10 * bound : bound));
  const limit = value < low ? `below ${low}` : value > high && `above ${high.toLocaleString('en')}`;
  return limit ? `${value} ${unit} cannot be right: nothing ${limit} ${unit} is possible here.` : null;
}

const EITHER_OR =
  /^(?:is|are|does|do|would)\b.*\b(?:an? [\w -]+ or an? [\w -]+|benign or malignant|(?:un)?resectable or (?:un)?resectable|normal or [\w -]+|\w+ or normal)\?/i;
const ANY_OF = /\b(?:there|any|have|has|contain|show|present|evidence|signs?)\b/i;

/** Why the answer cannot be one to its question. */
export function impossibleAnswer({ content, answer }: KeyedQuestion): string | null {
  if (answer === null) return null;
  if (content.answerType === 'numeric') return numberFault(content, answer);
  const isYesOrNo = /^\W*(?:yes|no)\W*$/i.test(answer);
  if (isYesOrNo && EITHER_OR.test(content.question) && !ANY_OF.test(content.question))
    return `It asks which of two things holds, and the answer is “${answer}”.`;
  return content.answerType === 'binary' && readYes(answer) === null
    ? `The question takes yes or no, and the answer is “${answer}”.`
    : null;
}

/** What is wrong with the options or their key. */
export function faultyOptions({ content, answer, detail }: KeyedQuestion): string | null {
  const { options } = content;
  const letters = detail?.key.letters ?? [];
  if (options.length === 0) return null;
  if (options.length === 1) return 'There is only one option.';
  const missing = letters.find((letter) => letter.charCodeAt(0) - 65 >= options.length);
  if (missing) return `The key is ${missing}, and there is no such option.`;
  if (letters.length > 1) return `Several options count as right: ${letters.join(', ')}.`;
  if (new Set(options.map((option) => option.toLowerCase())).size < options.length)
    return 'Two options are the same.';
  const saying = correctLetters(content, answer);
  if (letters.length === 0) return saying.length > 0 ? null : 'No option is marked as right.';
  return saying.length > 0 && !saying.includes(letters[0])
    ? `The key is ${letters[0]}, and the answer “${answer}” is option ${saying[0]}.`
    : null;
}

/** A thing whose presence is asked about, and what its presence implies. */
const EXISTENCE: Record<string, { thing: string; organ: string; type: string | null }> = {
  'liver lesion existence': { thing: 'liver lesion', organ: 'liver', type: null },
  'pancreatic lesion existence': { thing: 'pancreatic lesion', organ: 'pancrea', type: null },
  'PDAC existence': { thing: 'PDAC', organ: 'pancrea', type: 'pdac' },
  'PNET existence': { thing: 'PNET', organ: 'pancrea', type: 'pnet' },
  'kidney lesion existence': { thing: 'kidney lesion', organ: 'kidney', type: null },
  'kidney cyst existence': { thing: 'kidney cyst', organ: 'kidney', type: 'cyst' },
  'kidney tumor existence': { thing: 'kidney tumour', organ: 'kidney', type: 'tumor' },
  'colon lesion existence': { thing: 'colon lesion', organ: 'colon', type: null },
};
const existenceOf = ({ content: { subtype } }: KeyedQuestion): (typeof EXISTENCE)[string] | null =>
  Object.hasOwn(EXISTENCE, subtype) ? EXISTENCE[subtype] : null;

const SIZED = [
  'lesion counting',
  'lesion volume measurement',
  'largest lesion diameter',
  'tumor burden percentage',
];

/** Whether the question's answer shows that there is such a lesion. */
function shows(question: KeyedQuestion, { organ, type }: (typeof EXISTENCE)[string]): boolean {
  const { content, answer, detail } = question;
  const asked = existenceOf(question);
  if (answer === null) return false;
  if (asked)
    return asked.organ === organ && (type === null || asked.type === type) && readYes(answer) === true;
  const isAbout =
    detail?.organs.length === 1 &&
    detail.organs[0].includes(organ) &&
    (type === null || detail.lesion?.toLowerCase() === type);
  return isAbout && SIZED.includes(content.subtype) && (readNumber(answer, content.unit) ?? 0) > 0;
}

const isEnlarged = ({ content: { subtype }, answer }: KeyedQuestion): boolean | null => {
  if (answer === null) return null;
  if (subtype === 'splenomegaly detection') return readYes(answer);
  return subtype === 'splenomegaly grading' ? /\b(?:mild|moderate|severe|massive)/i.test(answer) : null;
};

/** For each of one case's questions, another whose answer cannot be true together with its own. */
export function contradictions(questions: KeyedQuestion[]): (string | null)[] {
  const found = questions.map((): string | null => null);
  const quoted = ({ content, answer }: KeyedQuestion): string =>
    `“${content.question}” is answered “${answer}”.`;
  questions.forEach((one, place) => {
    const denied = one.answer !== null && readYes(one.answer) === false ? existenceOf(one) : null;
    const enlarged = isEnlarged(one);
    if (!denied && enlarged !== false) return;
    questions.forEach((other, otherPlace) => {
      if (other.content.timepoint !== one.content.timepoint) return;
      if (!(denied ? shows(other, denied) : isEnlarged(other))) return;
      found[place] ??= `It says that there is no ${denied?.thing ?? 'splenomegaly'}, yet ${quoted(other)}`;
      found[otherPlace] ??= quoted(one);
    });
  });
  return found;
}

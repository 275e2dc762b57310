import { contradictions, faultyOptions, impossibleAnswer } from '@/lib/domain/benchmarks/tumorvqa/checks';
import type { ItemDetail, Question } from '@/lib/domain/study/item';
import { describeEngine } from '@/lib/domain/text-provenance';
import { sidesIn, sidesText } from './sides';
import { contentWords, wordsOf } from './words';

export const FLAGS = [
  'duplicate',
  'sideConflict',
  'missingUnit',
  'givesAnswer',
  'failedValidation',
  'contradiction',
  'impossible',
  'faultyOptions',
  'stale',
] as const;
export type Flag = (typeof FLAGS)[number];

export const FLAG_LABELS: Record<Flag, string> = {
  duplicate: 'Duplicate',
  sideConflict: 'Side conflict',
  missingUnit: 'Missing unit',
  givesAnswer: 'Gives its answer away',
  failedValidation: 'Failed validation',
  contradiction: 'Contradiction',
  impossible: 'Impossible answer',
  faultyOptions: 'Faulty options',
  stale: 'Stale answer',
};

export interface CheckedQuestion {
  content: Question;
  answer: string | null;
  support: string | null;
  detail?: ItemDetail | null;
  isStale?: boolean;
}

export interface Flagged {
  flag: Flag;
  reason: string;
}

const isYesOrNo = (answer: string): boolean =>
  /^\W*(?:yes|no|true|false|present|absent|none)\b/i.test(answer);
const offersChoice = (question: string): boolean => /\b(?:or|versus|vs)\b|\//i.test(question);

function sideConflict({ content, answer, support }: CheckedQuestion): string | null {
  const texts = [content.question, answer ?? '', support ?? ''];
  if (texts.some((text) => /\bleft middle lobe\b|\bright lingula/i.test(text)))
    return 'The middle lobe is on the right, and the lingula on the left.';
  // "No, it is on the left" may rightly contradict its question, and may name the side that is spared.
  if (/^\W*(?:no|none|false|absent)\b/i.test(answer ?? '')) return null;
  const [asked, answered, supported] = texts.map(sidesIn);
  if (supported.length === 1) {
    const denies = /\b(?:no|not|only|spared?|sparing|than|unlike)\b/i.test(answer ?? '');
    if (answered.some((side) => side !== supported[0]) && !(denies && answered.includes(supported[0])))
      return `The answer says ${sidesText(answered)}, and the report's sentence ${supported[0]}.`;
    if (asked.length === 1 && asked[0] !== supported[0])
      return `The question says ${asked[0]}, and the report's sentence ${supported[0]}.`;
  }
  const differs = asked.length === 1 && answered.length === 1 && asked[0] !== answered[0];
  const asksForAnother =
    /\b(?:other|opposite|contralateral|besides?|else|apart|shift\w*|displace\w*|deviat\w+)\b/i;
  return differs && supported.length < 2 && !asksForAnother.test(content.question)
    ? `The question says ${asked[0]}, and the answer ${answered[0]}.`
    : null;
}

const MEASURED =
  /\b(?:sizes?|diameters?|length|width|thick(?:ness)?|depth|volume|axis|dimensions?|calib(?:re|er)|distance|attenuation|density|measur\w+|how (?:large|big|long|wide|deep|far))\b/i;
const COUNTED = /\b(?:how many|number|count|ratio|segments?|levels?|ribs?|stations?|grade|which|where)\b/i;
const UNIT = String.raw`(?:[cm]m[23²³]?|m[lL]|cc|HU|hounsfield|(?:milli|centi)(?:met|lit)\w+|degrees?|percent)(?![a-z])|[%°]`;
const NUMBER = String.raw`(?<![\p{L}\d.,])\d+(?:[.,]\d+)?`;
const WITH_UNIT = new RegExp(String.raw`(${NUMBER})[\s-]*(${UNIT})`, 'giu');
const BARE_SIZE = new RegExp(
  String.raw`\b(?:measur\w+|diameter of|size of)\s+(?:\p{L}+\s+){0,2}${NUMBER}`,
  'iu',
);

function missingUnit({ content, answer, support }: CheckedQuestion): string | null {
  const number = answer && new RegExp(NUMBER, 'u').exec(answer)?.[0];
  if (!number || new RegExp(String.raw`(?<![a-z])(?:${UNIT})`, 'iu').test(answer)) return null;
  if (content.kind === 'finebench' && content.unit) {
    const stated = [...(support ?? '').matchAll(WITH_UNIT)].filter(([, value]) => value === number);
    const other = stated.map(([, , unit]) => unit.toLowerCase()).find((unit) => /^[cm]m$/.test(unit));
    return other && other !== content.unit.toLowerCase()
      ? `The answer has no unit. The question takes ${content.unit}, and the report's sentence says ${number} ${other}.`
      : null;
  }
  const asked = `${content.question} ${content.kind === 'finebench' ? (content.attribute ?? '') : ''}`;
  const isMeasure = (MEASURED.test(asked) && !COUNTED.test(asked)) || BARE_SIZE.test(answer);
  return isMeasure && !new RegExp(String.raw`\b(?:${UNIT})`, 'iu').test(content.question)
    ? `The answer gives ${number} without a unit.`
    : null;
}

function givesAnswer({ content: { question }, answer }: CheckedQuestion): string | null {
  if (!answer || isYesOrNo(answer) || offersChoice(question)) return null;
  const asked = new Set(contentWords(question));
  const answered = contentWords(answer);
  if (answered.length > 0 && answered.every((word) => asked.has(word)))
    return 'Every word of the answer is in the question.';
  const [askedSides, answeredSides] = [question, answer].map(sidesIn);
  const asksSide = /\b(?:which|what) (?:side|lung|hemithorax|kidney)\b|\blaterality\b/i.test(question);
  return asksSide && askedSides.length > 0 && String(askedSides) === String(answeredSides)
    ? `It asks for the side, and says ${sidesText(askedSides)} itself.`
    : null;
}

function failedValidation({ detail }: CheckedQuestion): string | null {
  if (detail?.kind !== 'spatialvqa') return null;
  const faults = [
    detail.isSpatial === false && 'not spatial',
    detail.isRelevant === false && 'not supported by the report',
  ].filter(Boolean);
  return faults.length > 0
    ? `${describeEngine(detail.by)}: ${faults.join(', and ')}. ${detail.reason}`.trim()
    : null;
}

/** Questions that share a key are duplicates: the same words, or the same content in any order with the same answer. */
function duplicateKeys({ content, answer }: CheckedQuestion): string[] {
  const about = `${content.kind} ${content.timepoint}`;
  const asked = [...new Set(contentWords(content.question))].sort();
  return [
    `${about} words ${wordsOf(content.question).join(' ')}`,
    `${about} content ${asked.join(' ')} = ${contentWords(answer ?? '').join(' ')}`,
  ];
}

/** Checks one case's questions by rule. Of duplicates, the first is left unflagged. */
export function flagQuestions(questions: CheckedQuestion[]): Flagged[][] {
  const earlier = new Map<string, string>();
  const tumors = questions.flatMap(({ content, answer, detail }, place) =>
    content.kind === 'tumorvqa'
      ? [{ content, answer, detail: detail?.kind === 'tumorvqa' ? detail : null, place }]
      : [],
  );
  const tumorReasons = new Map(
    contradictions(tumors).map((contradiction, at) => [
      tumors[at].place,
      { contradiction, impossible: impossibleAnswer(tumors[at]), faultyOptions: faultyOptions(tumors[at]) },
    ]),
  );
  return questions.map((question, place) => {
    const keys = duplicateKeys(question);
    const twin = keys.map((key) => earlier.get(key)).find((text) => text !== undefined);
    for (const key of keys) earlier.set(key, twin ?? question.content.question);
    const reasons: Partial<Record<Flag, string | null>> = {
      duplicate: twin === undefined ? null : `It repeats “${twin}”`,
      stale: question.isStale ? 'Its masks or thresholds have changed since it was made.' : null,
      // The checks of wording are for questions written from a report.
      ...(tumorReasons.get(place) ?? {
        sideConflict: sideConflict(question),
        missingUnit: missingUnit(question),
        givesAnswer: givesAnswer(question),
        failedValidation: failedValidation(question),
      }),
    };
    return FLAGS.flatMap((flag) => (reasons[flag] ? [{ flag, reason: reasons[flag] }] : []));
  });
}

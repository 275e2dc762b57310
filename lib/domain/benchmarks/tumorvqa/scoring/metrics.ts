import { ratio, type Metric, type Sums, type Tally } from '@/lib/domain/leaderboard/tally';
import { TUMOR_FORM_LABELS, TUMOR_FORMS, type TumorQuestion } from '../question';
import { LEVEL_LABELS, LEVELS } from '../subtypes';
import { chainSum } from './chain';
import { TOLERANCES_PERCENT, type Parsing } from './score';
import type { QuestionScore } from './score-run';

/** A physician's score stands for every measure of the answer. */
function withOverruling(found: QuestionScore, score: number): QuestionScore {
  const isPass = score === 1;
  return {
    ...found,
    score,
    isPass,
    number: found.number && { thresholdMra: score, within: isPass ? [...TOLERANCES_PERCENT] : [] },
    yes: found.yes && { ...found.yes, said: found.yes.expected === isPass },
    isPartlyRight: found.isPartlyRight === undefined ? undefined : score > 0,
  };
}

function typeSums({ score, number, yes, isPartlyRight }: QuestionScore, parsing: Parsing): Sums {
  if (number) {
    const hits = number.within.map((percent) => [`within${percent}`, 1]);
    return { numbers: 1, mra: score, thresholdMra: number.thresholdMra, ...Object.fromEntries(hits) };
  }
  if (yes?.expected) return { positives: 1, truePositives: Number(yes.said === true) };
  // The authors take a reply that they cannot read for a no.
  if (yes)
    return { negatives: 1, trueNegatives: Number(parsing === 'authors' ? !yes.said : yes.said === false) };
  return isPartlyRight === undefined ? {} : { worded: 1, partlyRight: Number(isPartlyRight) };
}

export function tumorTallies(
  { level, subtype }: TumorQuestion,
  scored: QuestionScore | null,
  parsing: Parsing,
  overruling: number | null = null,
): Tally[] {
  if (!scored) return [];
  const found = overruling === null ? scored : withOverruling(scored, overruling);
  const inParts = [`level:${level}`, `subtype:${subtype}`, `form:${found.form}`].flatMap((part) => [
    [`n:${part}`, 1],
    [`score:${part}`, found.score],
  ]);
  const sums = {
    n: 1,
    score: found.score,
    unread: Number(found.read === null),
    [chainSum(level, found.footing, found.isPass)]: 1,
    ...Object.fromEntries(inParts),
    ...typeSums(found, parsing),
  };
  return [{ sums, groups: { Level: [LEVEL_LABELS[level]], Subtype: [subtype] } }];
}

const NO_QUESTION = 'No such question was scored.';
const share = (
  key: string,
  label: string,
  part: string,
  whole: string,
  more: Partial<Metric> = {},
): Metric & { needs: string } => ({
  key,
  label,
  of: ratio(part, whole),
  reason: NO_QUESTION,
  needs: whole,
  ...more,
});
const ofPart = (key: string, label: string, part: string): ReturnType<typeof share> =>
  share(key, label, `score:${part}`, `n:${part}`, { isOverallOnly: true });
const MINOR = { isMinor: true };

/** `visual reasoning` as `visualReasoning`. */
const keyOf = (level: string): string => level.replace(/ (\w)/, (_, first: string) => first.toUpperCase());

/** Those that the run's questions allow. Every question weighs the same, as in the authors' code. */
export function tumorMetrics(sums: string[]): Metric[] {
  const subtypes = sums.filter((name) => name.startsWith('n:subtype:')).map((name) => name.slice(2));
  const bySubtype: Metric = {
    key: 'subtypeMean',
    label: 'Mean of subtypes',
    of(sum) {
      const own = subtypes
        .filter((part) => sum(`n:${part}`) > 0)
        .map((part) => sum(`score:${part}`) / sum(`n:${part}`));
      return own.reduce((total, value) => total + value, 0) / own.length;
    },
    reason: NO_QUESTION,
    isOverallOnly: true,
    ...MINOR,
  };
  const others = [
    ...TUMOR_FORMS.map((form) => ofPart(form, TUMOR_FORM_LABELS[form], `form:${form}`)),
    ...LEVELS.map((level) => ofPart(keyOf(level), LEVEL_LABELS[level], `level:${level}`)),
    share('mra', 'MRA', 'mra', 'numbers', MINOR),
    share('thresholdMra', 'MRA over thresholds', 'thresholdMra', 'numbers', MINOR),
    ...TOLERANCES_PERCENT.map((percent) =>
      share(`within${percent}`, `Within ${percent}%`, `within${percent}`, 'numbers', MINOR),
    ),
    share('sensitivity', 'Sensitivity', 'truePositives', 'positives', MINOR),
    share('specificity', 'Specificity', 'trueNegatives', 'negatives', MINOR),
    share('partialAccuracy', 'Partly right wording', 'partlyRight', 'worded', MINOR),
    share('unread', 'No readable answer', 'unread', 'n', { ...MINOR, lowerIsBetter: true }),
  ];
  return [
    share('accuracy', 'Accuracy', 'score', 'n'),
    ...others.filter(({ needs }) => sums.includes(needs)),
    bySubtype,
  ];
}

import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { numberedSentences } from '@/lib/domain/benchmarks/delta/prompts/numbered-sentences';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import { askedBy } from './judge/asked';
import { crossed } from './judge/contradictions';
import { withImplied } from './judge/same-place';
import { openingOf } from './judge/yes-or-no';
import { isWithin, onAxes, POSITION_AXES, placeKeys, sidesOf, valuesOn } from './places/keys';
import { affirmedIn, readPlaces } from './places/read-places';
import { DIRECTIONS } from './places/vocabulary';
import { areDisjoint } from '@/lib/domain/lexicon/describe';

/** Null is no verdict, which keeps the question. */
export interface Validation {
  /** Answering needs a place, a side or a direction, and not just whether a thing is there. */
  isSpatial: boolean | null;
  /** The report supports the answer. */
  isRelevant: boolean | null;
  reason: string;
}

/** What is kept beside a question that has been validated. */
export interface ValidationDetail extends Validation {
  kind: 'spatialvqa';
  format: 1;
  by: TextProvenance;
}

export interface ToValidate {
  question: string;
  answer: string;
  report: Report | null;
}

/** Raise it whenever the same texts would get another verdict. */
export const BUILT_IN_VALIDATOR_VERSION = '1';

export const hasFailed = ({ isSpatial, isRelevant }: Validation): boolean =>
  isSpatial === false || isRelevant === false;

function isSpatialQuestion(question: string, answer: string, lexicon: Lexicon): boolean | null {
  const asked = askedBy(question, lexicon);
  if (asked.isOpen || asked.axes.length > 0 || asked.reading.bearings.length > 0) return true;
  if (asked.isPolar) {
    if (
      onAxes(asked.named, ...POSITION_AXES).length > 0 ||
      /confined|limited|symmetr|displace|deviat|shift/.test(asked.text)
    )
      return true;
    return placeKeys(asked.named).length > 0 && / (?:in|within|at) /.test(asked.text) ? null : false;
  }
  const isOther =
    /\bhow (?:many|large|big|thick)\b|\b(?:size|diameter|condition|status|type|nature|density)\b/.test(
      asked.text,
    );
  return isOther || placeKeys(affirmedIn(readPlaces(answer, lexicon))).length === 0 ? false : null;
}

/** It reads the report's sentences afresh, and shares nothing with the generator but the reading of places. */
function support({ question, answer, report }: ToValidate, lexicon: Lexicon): [boolean | null, string] {
  if (!report) return [null, 'There is no report to check the answer against.'];
  const asked = askedBy(question, lexicon);
  const { says, rest } = openingOf(answer);
  const claim = readPlaces(rest, lexicon);
  const sentences = numberedSentences(report, lexicon).map(({ text }) => readPlaces(text, lexicon));
  const findings = onAxes(asked.named, 'finding');
  const topic = findings.length > 0 ? findings.slice(-1) : onAxes(asked.named, 'word');
  if (topic.length === 0) return [null, ''];
  const mentions = (keys: typeof topic): boolean => isWithin(topic, withImplied(keys, lexicon));
  const about = sentences.filter((reading) => mentions(affirmedIn(reading)));
  const isDenied = sentences.some(({ denied }) => mentions(denied));
  const isNegative = says === false || claim.denied.length > 0;
  if (about.length === 0) {
    if (isNegative) return [isDenied || null, ''];
    if (findings.length === 0) return [null, ''];
    return [
      false,
      `The report ${isDenied ? 'denies' : 'does not mention'} the ${valuesOn(topic, 'finding')[0]}.`,
    ];
  }

  // A size tells one nodule from another.
  const sizes = onAxes(asked.named, 'size');
  const sized = about.filter((reading) => sizes.length > 0 && isWithin(sizes, affirmedIn(reading)));
  const sources = sized.length > 0 ? sized : about;
  const stated = withImplied(
    sources.flatMap((reading) => [
      ...affirmedIn(reading),
      ...reading.bearings.flatMap(({ relation }) => DIRECTIONS[relation] ?? []),
    ]),
    lexicon,
  );
  const claimed = placeKeys([
    ...affirmedIn(claim),
    ...(says === false || claim.denied.length > 0 ? [] : asked.premise),
  ]).filter((key) => !key.startsWith('spread:'));
  const axis = POSITION_AXES.find((name) => areDisjoint(valuesOn(claimed, name), valuesOn(stated, name)));
  if (axis)
    return [
      false,
      `The answer says ${valuesOn(claimed, axis).join(' and ')}, and the report ${valuesOn(stated, axis).join(' and ')}.`,
    ];
  const places = sources.flatMap((reading) => reading.places);
  // A landmark may be on the other side from the finding.
  const told = (asked.reading.bearings.length > 0 ? [] : claim.places).map((place) => [...place, ...topic]);
  const isCrossed =
    crossed(told, places, 'lobe').length > 0 ||
    (sidesOf(claimed).length === 1 && crossed(told, places, 'finding').length > 0);
  const isOutweighed =
    asked.compares === 'more' &&
    sources.some(({ dominant }) => dominant && areDisjoint([dominant], sidesOf(claimed)));
  if (isCrossed || isOutweighed) return [false, 'The report has it on the other side.'];
  return [(claimed.length > 0 && isWithin(claimed, stated)) || null, ''];
}

/** Says no only where it is sure, since a no takes the question out. */
export function validateBuiltIn(pair: ToValidate, lexicon: Lexicon): Validation {
  const isSpatial = isSpatialQuestion(pair.question, pair.answer, lexicon);
  const [isRelevant, why] = support(pair, lexicon);
  const reasons = [isSpatial === false ? 'It does not ask where.' : '', why];
  return { isSpatial, isRelevant, reason: reasons.filter(Boolean).join(' ') };
}

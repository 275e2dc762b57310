import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { isQuestion } from '@/lib/domain/study/item';
import { responseKindFor, valueAs, type ResponseValue, type ValueOf } from '@/lib/domain/study/response';
import { FINEBENCH_PART, SPATIAL_PART, tumorPart, verdictPart } from './answer-parts';
import { eventParts } from './event-parts';
import type { Judged, Part } from './part';
import { wordingParts } from './wording-part';

/** CT-ΔBench counts a 4 or a 5 as a pass. */
const LOWEST_PASS = 4;

function ratingPart({ key, label }: RubricItem): Part<ValueOf<'report' | 'events'>> {
  return {
    key,
    label,
    said({ ratings }) {
      if (!Object.hasOwn(ratings, key)) return null;
      return typeof ratings[key] === 'number' ? String(ratings[key]) : ratings[key] ? 'Yes' : 'No';
    },
    agree({ ratings: { [key]: a } }, { ratings: { [key]: b } }) {
      if (typeof a !== 'number' || typeof b !== 'number') return a === b;
      return Math.abs(a - b) <= 1 && a >= LOWEST_PASS === b >= LOWEST_PASS;
    },
    take: (into, from) => ({ ...into, ratings: { ...into.ratings, [key]: from.ratings[key] } }),
    size: ({ ratings }) => Number(ratings[key]),
  };
}

/** Each part takes only values of the kind that this item and role have. */
export function partsOf({ role, content, referenceAnswer, rubric }: Judged, values: ResponseValue[]): Part[] {
  if (role === 'annotator')
    return isQuestion(content) ? [verdictPart({ content, answer: referenceAnswer })] : [];
  const ratings = rubric.filter(({ about }) => about === content.kind).map(ratingPart);
  switch (content.kind) {
    case 'finebench':
      return [FINEBENCH_PART];
    case 'spatialvqa':
      return [SPATIAL_PART];
    case 'tumorvqa':
      return [tumorPart(content)];
    case 'report':
      return [
        ...wordingParts(
          content,
          values.map((value) => valueAs('report', value)),
        ),
        ...ratings,
      ];
    case 'events':
      return [
        ...eventParts(
          content.events,
          values.map((value) => valueAs('events', value)),
        ),
        ...ratings,
      ];
  }
}

const having = (part: Part, values: ResponseValue[]): ResponseValue[] =>
  values.filter((value) => part.said(value) !== null);

/** Every two reads must agree: a majority settles nothing. */
export function isAgreed(part: Part, values: ResponseValue[]): boolean {
  const said = having(part, values);
  return said.every((a, place) => said.slice(place + 1).every((b) => part.agree(a, b)));
}

/** The parts on which the reads agree, and no others. Of close ratings or numbers it takes the lower median. */
export function commonGround(judged: Judged, values: ResponseValue[]): ResponseValue {
  return partsOf(judged, values).reduce(
    (merged, part) => {
      const said = having(part, values).sort((a, b) => (part.size?.(a) ?? 0) - (part.size?.(b) ?? 0));
      return said.length > 0 && isAgreed(part, said)
        ? part.take(merged, said[(said.length - 1) >> 1])
        : merged;
    },
    valueAs(responseKindFor(judged.role, judged.content.kind), null),
  );
}

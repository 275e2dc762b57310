import { categoryAgreement } from '@/lib/domain/agreement/categories';
import { mean, meanRating, proportion, type Observation } from '@/lib/domain/agreement/means';
import { exactAgreement, measurementAgreement } from '@/lib/domain/agreement/measurements';
import type {
  Agreement,
  Category,
  RatingRow,
  Statistic,
  StatisticName,
} from '@/lib/domain/agreement/statistic';
import { groupRatings, withReads } from '@/lib/domain/agreement/units';
import { decimal, percent, type Format } from './cells';
import { NOT_STATED, type Field } from './fields';
import type { Rating } from './study-data';

/** A field with the ratings that the filter leaves. */
export interface RatedField extends Field {
  ratings: Rating[];
  /** Its questions differ in their options, which lowers the agreement expected by chance. */
  mixesOptions: boolean;
}

/** With more options than this among a field's questions, they are no one scale. */
const MAX_CHOICES = 20;

export function ratedField(field: Field, ratings: Rating[]): RatedField {
  if (field.scale !== 'nominal' || field.categories.length > 0)
    return { ...field, ratings, mixesOptions: false };
  const options = new Set<Category>();
  let fewest = Infinity;
  for (const { subject, value } of ratings) {
    for (const choice of subject.choices ?? []) options.add(choice);
    options.add(value);
    fewest = Math.min(fewest, subject.choices?.length ?? 0);
  }
  const categories = [...[...options].filter((option) => option !== NOT_STATED).sort(), NOT_STATED];
  if (categories.length > MAX_CHOICES) return { ...field, scale: 'text', ratings, mixesOptions: false };
  return { ...field, categories, ratings, mixesOptions: fewest < categories.length - 1 };
}

export function agreementOn(
  { scale, categories }: Field,
  rows: readonly RatingRow[],
  only?: StatisticName[],
): Agreement {
  if (scale === 'interval') return measurementAgreement(groupRatings(rows, { scale }), only);
  if (scale !== 'text')
    return categoryAgreement(groupRatings(rows, { scale, categories }), { scale, categories }, only);
  const wordings = { scale: 'nominal', categories: [...new Set(rows.map(({ value }) => value))] } as const;
  return { percentAgreement: exactAgreement(withReads(groupRatings(rows, wordings).patients, 2)) };
}

/** The statistic by which two series of ratings are compared. */
export function pairStatistic({ scale }: Field): StatisticName {
  const names = {
    ordinal: 'quadraticKappa',
    nominal: 'cohenKappa',
    interval: 'icc21',
    text: 'percentAgreement',
  } as const;
  return names[scale];
}

export const formatOf = (name: StatisticName): Format => (name.endsWith('Agreement') ? percent : decimal);

/** Whether the field's values have a mean: ratings, measurements, and yes as 1. */
export const hasMean = ({ scale, rubric }: Field): boolean => rubric !== undefined || scale === 'interval';

export const numberOf = (value: Category): number =>
  typeof value === 'number' ? value : Number(value === 'yes');

export const observationsOf = (ratings: readonly Rating[]): Required<Observation>[] =>
  ratings.map(({ value, cluster }) => ({ value: numberOf(value), cluster }));

/** The mean rating or measurement, or the share of yes. */
export function levelOf({ scale }: Field, ratings: readonly Rating[]): Statistic {
  const observations = observationsOf(ratings);
  if (scale === 'ordinal') return meanRating(observations, 1, 5);
  return scale === 'interval' ? mean(observations) : proportion(observations);
}

export const levelFormat = ({ scale }: Field): Format => (scale === 'nominal' ? percent : decimal);

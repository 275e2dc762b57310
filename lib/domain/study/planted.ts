import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { ItemContent } from './item';
import type { Ratings, ResponseValue } from './response';

export const PLANT_KINDS = ['side', 'direction', 'size', 'omission'] as const;
export type PlantKind = (typeof PLANT_KINDS)[number];

export const PLANT_KIND_LABELS: Record<PlantKind, string> = {
  side: 'Wrong side',
  direction: 'Wrong direction',
  size: 'Wrong size',
  omission: 'Omission',
};

export interface PlantedError {
  format: 1;
  kind: PlantKind;
  /** The statement as it was, and as it was shown; empty for an omission. */
  before: string;
  after: string;
  /** The altered event's place in its list; null for an omission, and where no event was altered. */
  eventPlace: number | null;
  /** What readers saw in place of the stored content, by item version. */
  shown: Record<string, ItemContent>;
}

export const shownContent = (
  planted: PlantedError | null,
  itemVersionId: string,
  stored: ItemContent,
): ItemContent => planted?.shown[itemVersionId] ?? stored;

/** The rubric's keys by which a reader can report an error in a report: a yes to the flag, or a rating under 4. */
export const reportSigns = (kind: PlantKind): { flag: string; rating: string } =>
  kind === 'omission'
    ? { flag: 'severeOmission', rating: 'reportCompleteness' }
    : { flag: 'severeHallucination', rating: 'reportCorrectness' };

function ratedDown(kind: PlantKind, ratings: Ratings): boolean {
  const { flag, rating } = reportSigns(kind);
  return ratings[flag] === true || Number(ratings[rating]) < 4;
}

/** An edit elsewhere in the report is no catch. For an omission, as with added events, any edit counts. */
const editedOut = (after: string, edited?: Report): boolean =>
  edited !== undefined && (after === '' || !`${edited.findings} ${edited.impression}`.includes(after.trim()));

function objects({ kind, eventPlace, after }: PlantedError, value: ResponseValue): boolean {
  if (value.kind === 'report') return ratedDown(kind, value.ratings) || editedOut(after, value.edited);
  if (value.kind !== 'events') return false;
  if (eventPlace === null) return value.added.length > 0 || value.ratings.missedEvent === true;
  const judged = value.verdicts[eventPlace];
  return (
    judged?.verdict === 'corrected' || (judged?.verdict === 'rejected' && judged.reason !== 'notAssessable')
  );
}

/** Whether the reader objected to an item that was altered. `responses` are their latest, by item version. */
export const isCaught = (
  planted: PlantedError,
  responses: Record<string, ResponseValue | undefined>,
): boolean =>
  Object.keys(planted.shown).some((itemVersionId) => {
    const value = responses[itemVersionId];
    return value !== undefined && objects(planted, value);
  });

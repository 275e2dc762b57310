import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { distance } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import type { Evidence, Measurement } from '@/lib/domain/measurement/evidence';
import { valueAs } from '@/lib/domain/study/response';
import { newEvidenceId } from '@/lib/viewer/measuring';
import type { LiveItem } from '../review/use-live-items';

/** Another back end places the same lesion a hair away. */
const SAME_PIN_MM = 1;

/** Pins where the model saw the lesion. Its sizes are the model's, and do not become the reader's measurements. */
function evidenceOf(event: DeltaMedEvent, number: number): Evidence {
  const pin = (lesion: DeltaMedEvent['baseline']): Measurement | null =>
    lesion && { tool: 'point', plane: 'axial', pointMm: lesion.point };
  return {
    kind: 'lesion',
    id: newEvidenceId(),
    number,
    source: 'deltamed',
    baseline: pin(event.baseline),
    followup: pin(event.followup),
  };
}

function pins(evidence: Evidence, event: DeltaMedEvent): boolean {
  return TIMEPOINTS.some((at) => {
    const pin = evidence[at];
    return pin?.tool === 'point' && distance(pin.pointMm, event.locationMm[at]) < SAME_PIN_MM;
  });
}

/** By place and not by wording: two nodules in one zone have the same text. */
export const isTaken = (item: LiveItem, event: DeltaMedEvent): boolean =>
  valueAs('events', item.value).added.some(
    ({ source, evidence }) => source === 'deltamed' && evidence?.some((one) => pins(one, event)),
  );

export function takeEvent(item: LiveItem, event: DeltaMedEvent, lesionNumber: number): void {
  if (isTaken(item, event)) return;
  const value = valueAs('events', item.value);
  const evidence = [evidenceOf(event, lesionNumber)];
  item.change({
    ...value,
    added: [...value.added, { type: event.type, text: event.text, source: 'deltamed', evidence }],
  });
}

import type { DeltaMedEvent, DeltaMedResult } from '@/lib/domain/deltamed/result';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';

/** A ring around a spot. A dashed one marks where something is expected, or was on the other date. */
export interface Ring {
  pointMm: Vec3;
  diameterMm: number;
  dashed: boolean;
  text: string;
}

/** What is drawn over the scans besides the lesions. */
export interface Marks {
  model: DeltaMedResult | null;
  /** The one of its events that the reader has asked to see. */
  modelEvent: DeltaMedEvent | null;
  /** Set by a click, until the next scroll. */
  spot: boolean;
}

export const NO_MARKS: Marks = { model: null, modelEvent: null, spot: false };

/** The type tells apart two rings on one slice. */
function ringText(event: DeltaMedEvent, timepoint: Timepoint): string {
  const lesion = event[timepoint];
  return `DeltaMed: ${event.type.toLowerCase()}, ${lesion ? `${lesion.diameterMm.toFixed(0)} mm` : 'none here'}`;
}

/** Where a lesion is absent its place is ringed and named, never coloured in. */
export function modelRings({ model, modelEvent }: Marks, timepoint: Timepoint): Ring[] {
  return (model?.events ?? [])
    .filter((event) => event === modelEvent || event[timepoint] === null)
    .map((event) => ({
      pointMm: event.locationMm[timepoint],
      diameterMm: (event[timepoint] ?? event.baseline ?? event.followup)?.diameterMm ?? 0,
      dashed: event[timepoint] === null,
      text: ringText(event, timepoint),
    }));
}

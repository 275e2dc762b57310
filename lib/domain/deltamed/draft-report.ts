import { CHANGE_TYPES, type ChangeType, type Report } from '../benchmarks/delta/change-event';
import type { LungPlace } from './lung-place';
import type { DeltaMedEvent, LesionMeasurement } from './result';

/** What the comparison left out. */
export interface Caveats {
  sharedFraction: number;
  /** Nodules that one of the scans does not show in full. */
  cutOff: number;
  /** Candidates beyond the most that are measured. */
  unmeasured: number;
  fairAlignment: boolean;
}

const LARGEST_NODULE_MM = 30;
const FULL_COVERAGE = 0.97;
const LIMIT = 'Only lung nodules of about 5 to 30 mm were looked for; nothing else was assessed.';
const SUMMARIES: Record<ChangeType, (nodules: string) => string> = {
  NEW: (nodules) => `new ${nodules}`,
  RESOLVED: (nodules) => `resolved ${nodules}`,
  INCREASED: (nodules) => `${nodules} increased in size`,
  DECREASED: (nodules) => `${nodules} decreased in size`,
  STABLE: (nodules) => `stable ${nodules}`,
};

/** Without a size or a direction, as CT-ΔBench words an event. */
export function eventText({ side, zone }: LungPlace, largestMm: number): string {
  const noun = largestMm > LARGEST_NODULE_MM ? 'mass' : 'nodule';
  if (zone) return `lung ${noun} in the ${side ? `${side} ` : ''}${zone} zone`;
  return side ? `${noun} in the ${side} lung` : `lung ${noun}`;
}

function eventSentence({ type, text, baseline, followup }: DeltaMedEvent): string {
  const size = (lesion: LesionMeasurement | null) => `${Math.round(lesion?.diameterMm ?? 0)} mm`;
  if (type === 'NEW') return `There is a new ${size(followup)} ${text}.`;
  if (type === 'RESOLVED') return `The ${size(baseline)} ${text} has resolved.`;
  if (type === 'STABLE') return `The ${size(followup)} ${text} is stable.`;
  return `The ${text} has ${type.toLowerCase()} from ${size(baseline)} to ${size(followup)}.`;
}

const nodules = (count: number) => (count === 1 ? 'lung nodule' : 'lung nodules');

function caveatSentences({ sharedFraction, cutOff, unmeasured, fairAlignment }: Caveats): string[] {
  const percent = Math.round(100 * (1 - sharedFraction));
  return [
    sharedFraction < FULL_COVERAGE &&
      `About ${percent}% of the lung is on one scan only and is not assessable.`,
    cutOff > 0 && `${cutOff} possible ${nodules(cutOff)} at the edge of a scan could not be compared.`,
    unmeasured > 0 && `The lungs hold too many opacities to measure them all: ${unmeasured} were left out.`,
    fairAlignment && 'The alignment of the scans is only fair, so errors are more likely.',
  ].filter((sentence) => sentence !== false);
}

/** CT-ΔBench's form: one paragraph with unchanged findings first, and an impression of two to four sentences. */
export function draftReport(events: DeltaMedEvent[], caveats: Caveats): Report {
  const stable = events.filter((event) => event.type === 'STABLE');
  const changed = events.filter((event) => event.type !== 'STABLE');
  const counts = CHANGE_TYPES.flatMap((type) => {
    const count = events.filter((event) => event.type === type).length;
    return count > 0 ? [`${count} ${SUMMARIES[type](nodules(count))}`] : [];
  });
  const nothing = changed.length === 0 ? ['The model detected no changing lung nodule.'] : [];
  const summary =
    counts.length > 0 ? [`The model detected ${new Intl.ListFormat('en').format(counts)}.`] : [];
  const notes = caveatSentences(caveats);
  return {
    findings: [...[...stable, ...changed].map(eventSentence), ...nothing, ...notes, LIMIT].join(' '),
    impression: [...summary, ...nothing, ...notes.slice(0, 1), LIMIT].join(' '),
  };
}

export const outOfScopeReport = (reason: string): Report => ({
  findings: reason,
  impression: 'The scans were not compared. This is not a finding about the patient.',
});

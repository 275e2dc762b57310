import { CHANGE_TYPES, type ChangeType, type Report } from '../benchmarks/delta/change-event';
import type { LungPlace } from './lung-place';
import type { DeltaMedEvent, LesionMeasurement, NotAssessable } from './result';

/** What the comparison left out. */
export interface Caveats {
  notAssessable: NotAssessable;
  /** Candidates beyond the most that are measured. */
  unmeasured: number;
  fairAlignment: boolean;
}

const LARGEST_NODULE_MM = 30;
const NEGLIGIBLE_FRACTION = 0.03;
const NOUNS = [
  ['mass', 'masses'],
  ['nodule', 'nodules'],
];
const LIMIT = 'Only lung nodules and masses of about 5 to 50 mm were looked for; nothing else was assessed.';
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

/** What only one of the scans shows. */
export function coverageSentences({ lungFraction, lesions }: NotAssessable): string[] {
  return [
    lungFraction > NEGLIGIBLE_FRACTION &&
      `About ${Math.round(100 * lungFraction)}% of the lung is on one scan only and is not assessable.`,
    ...lesions.map(
      ({ text }) => `A possible ${text} is not shown in full by both scans and is not assessable.`,
    ),
  ].filter((sentence) => sentence !== false);
}

function caveatSentences({ notAssessable, unmeasured, fairAlignment }: Caveats): string[] {
  return [
    ...coverageSentences(notAssessable),
    unmeasured > 0 && `The lungs hold too many opacities to measure them all: ${unmeasured} were left out.`,
    fairAlignment && 'The alignment of the scans is only fair, so errors are more likely.',
  ].filter((sentence) => sentence !== false);
}

/** Such as "2 new lung nodules", for each noun that occurs. */
function countByNoun(lesions: { text: string }[], describe: (nodules: string) => string): string[] {
  return NOUNS.flatMap(([one, many]) => {
    const count = lesions.filter(({ text }) => text.includes(one)).length;
    return count > 0 ? [`${count} ${describe(`lung ${count === 1 ? one : many}`)}`] : [];
  });
}

/** The impression has room for one caveat, and a mass that was cut off must not be the one left out. */
function chiefCaveat(caveats: Caveats): string[] {
  const { lungFraction, lesions } = caveats.notAssessable;
  if (coverageSentences(caveats.notAssessable).length < 2) return caveatSentences(caveats).slice(0, 1);
  const parts = countByNoun(lesions, (nodules) => `possible ${nodules}`);
  if (lungFraction > NEGLIGIBLE_FRACTION)
    parts.unshift(`About ${Math.round(100 * lungFraction)}% of the lung`);
  return [`${new Intl.ListFormat('en').format(parts)} are not assessable.`];
}

/** CT-ΔBench's form: one paragraph with unchanged findings first, and an impression of two to four sentences. */
export function draftReport(events: DeltaMedEvent[], caveats: Caveats): Report {
  const stable = events.filter((event) => event.type === 'STABLE');
  const changed = events.filter((event) => event.type !== 'STABLE');
  const counts = CHANGE_TYPES.flatMap((type) =>
    countByNoun(
      events.filter((event) => event.type === type),
      SUMMARIES[type],
    ),
  );
  const nothing = changed.length === 0 ? ['The model detected no changing lung nodule or mass.'] : [];
  const summary =
    counts.length > 0 ? [`The model detected ${new Intl.ListFormat('en').format(counts)}.`] : [];
  const notes = caveatSentences(caveats);
  return {
    findings: [...[...stable, ...changed].map(eventSentence), ...nothing, ...notes, LIMIT].join(' '),
    impression: [...summary, ...nothing, ...chiefCaveat(caveats), LIMIT].join(' '),
  };
}

export const outOfScopeReport = (reason: string): Report => ({
  findings: reason,
  impression: 'The scans were not compared. This is not a finding about the patient.',
});

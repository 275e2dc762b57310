import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { CaseText } from '@/lib/domain/study/case-text';
import type { TextPart } from './text-rows';

export const noText = (): CaseText => ({
  sourceReports: { baseline: null, followup: null },
  differenceReport: null,
  events: null,
  finebench: [],
  spatialvqa: [],
});

export function addPart(
  text: CaseText,
  part: TextPart,
  place: string,
  scanTimepoint: Timepoint | null,
): void {
  // Notes are the patient's, and belong to no case.
  if (part.kind === 'note') return;
  const second = (what: string): InputError =>
    new InputError(`${place}: this is a second, different ${what} for the case.`);
  const differs = (known: object | null, incoming: object): boolean =>
    known !== null && JSON.stringify(known) !== JSON.stringify(incoming);
  if (part.kind === 'events') {
    (text.events ??= []).push(...part.events);
  } else if (part.kind === 'differenceReport') {
    if (differs(text.differenceReport, part.report)) throw second('difference report');
    text.differenceReport = part.report;
  } else {
    const timepoint = part.timepoint ?? scanTimepoint ?? 'followup';
    if (scanTimepoint && timepoint !== scanTimepoint) {
      throw new InputError(`${place}: the row is marked ${timepoint}, but names the ${scanTimepoint} scan.`);
    }
    if (part.kind === 'sourceReport') {
      if (differs(text.sourceReports[timepoint], part.report)) throw second(`${timepoint} report`);
      text.sourceReports[timepoint] = part.report;
    } else if (part.kind === 'finebench') {
      text.finebench.push({ ...part.question, timepoint, answer: part.answer });
    } else {
      text.spatialvqa.push({ ...part.question, timepoint, answer: part.answer });
    }
  }
}

/** A row of one case may be repeated for each of its questions. */
export function dropRepeatedEvents(text: CaseText): void {
  text.events &&= [...new Map(text.events.map((event) => [`${event.type} ${event.text}`, event])).values()];
}

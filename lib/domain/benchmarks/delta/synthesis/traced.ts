import type { ChangeType, Report } from '../change-event';
import type { ReportSpan } from '../reading/statements';
import type { SourceSpan } from '../trace';
import type { Basis } from './compare';

export interface Source extends SourceSpan {
  quote: string;
}

/** A sentence of the difference report. Its span is in that report. */
export interface TracedSentence extends ReportSpan {
  text: string;
  type: ChangeType | null;
  /** A model's sentence is `cited`, or `oneSided` where it claims a change on the word of a report that states none. */
  basis: Basis | 'summary' | 'cited' | 'oneSided';
  sources: Source[];
}

export interface Written {
  report: Report;
  sentences: TracedSentence[];
  /** Source sentences that were not used. A finding outside the lexicon may be among them. */
  unread: Source[];
}

/** Joins sentences into a report, and notes where each stands. */
export function traced(drafts: Omit<TracedSentence, 'start' | 'end'>[]): Omit<Written, 'unread'> {
  const report = { findings: '', impression: '' };
  const sentences = drafts.map((draft) => {
    const { section, text } = draft;
    const start = report[section] ? report[section].length + 1 : 0;
    report[section] += (start > 0 ? ' ' : '') + text;
    return { ...draft, start, end: start + text.length };
  });
  return { report, sentences };
}

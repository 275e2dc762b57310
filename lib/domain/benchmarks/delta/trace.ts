import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { ChangeType, Report } from './change-event';
import type { ExtractedEvent } from './extract-events';
import type { ReportSpan } from './reading/statements';

export interface SourceSpan extends ReportSpan {
  timepoint: Timepoint;
}

/** Kept beside a difference report that an engine wrote. Spans are in its wording before any edit. */
export interface ReportTrace {
  kind: 'report';
  format: 1;
  sentences: (ReportSpan & { type: ChangeType | null; basis: string; sources: SourceSpan[] })[];
  /** Source sentences on which no sentence rests. */
  unread: SourceSpan[];
}

/** Kept beside a list of events that an engine extracted, in its order. Spans are in the difference report. */
export interface EventsTrace {
  kind: 'events';
  format: 1;
  events: ExtractedEvent[];
  /** Set where physicians had edited the report by then. The spans are in this wording. */
  editedReport?: Report;
}

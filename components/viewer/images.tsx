import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { ScanPane } from './scan-pane';
import { Toolbar } from './toolbar';
import { useKeys } from './use-keys';
import { useViewerState, type ViewerHandle } from './use-viewer';
import { viewerKeys } from './viewer-keys';

function cautionsFor({ registration, scans }: Assignment): string[] {
  const warnings = TIMEPOINTS.flatMap((timepoint) =>
    (scans[timepoint]?.facts.warnings ?? []).map((warning) => `${TIMEPOINT_LABELS[timepoint]}: ${warning}`),
  );
  if (!registration)
    return ['Registering the pair. Until then, the panes are linked by their centres.', ...warnings];
  if (registration.grade === 'good') return warnings;
  const advice = registration.grade === 'poor' ? 'The panes are linked by their centres. ' : '';
  return [
    `${registration.reason ?? ''} ${advice}To line them up, press L, scroll one, and press L again.`,
    ...warnings,
  ];
}

/** Each source report sits under its own scan, so the two cannot be mixed up. */
function SourceReports({ assignment }: { assignment: Assignment }): ReactNode {
  return (
    <div className="bg-line grid max-h-[26vh] grid-cols-2 grid-rows-[minmax(0,1fr)] gap-px pt-px">
      {TIMEPOINTS.map((timepoint) => {
        const report = assignment.sourceReports[timepoint];
        const title = `${TIMEPOINT_LABELS[timepoint]} report`;
        return (
          <section
            key={timepoint}
            aria-label={title}
            tabIndex={0}
            className="bg-panel overflow-y-auto px-3 py-2 -outline-offset-2"
          >
            <h2 className="mb-1 text-xs font-semibold">{title}</h2>
            {report ? <ReportText report={report} /> : <p className="text-quiet">None was imported.</p>}
          </section>
        );
      })}
    </div>
  );
}

export function Images({
  assignment,
  viewer,
  error,
  attach,
}: ViewerHandle & { assignment: Assignment }): ReactNode {
  const state = useViewerState(viewer);
  const [reportsOpen, setReportsOpen] = useState(true);
  const hasReports = TIMEPOINTS.some((timepoint) => assignment.sourceReports[timepoint]);
  const cautions = cautionsFor(assignment);
  useKeys({ ...viewerKeys(viewer), r: () => setReportsOpen(!reportsOpen) });
  return (
    <div className="flex min-h-0 min-w-0 flex-col">
      <div className="border-line bg-panel flex h-9 shrink-0 items-center justify-between gap-2 overflow-x-auto border-b px-2">
        {viewer && state ? <Toolbar viewer={viewer} state={state} /> : <span />}
        {hasReports && (
          <Button
            small
            tone="quiet"
            title="Source reports (R)"
            aria-expanded={reportsOpen}
            onClick={() => setReportsOpen(!reportsOpen)}
          >
            Reports {reportsOpen ? <ChevronDown aria-hidden /> : <ChevronUp aria-hidden />}
          </Button>
        )}
      </div>
      <ErrorNotice error={error} />
      <div ref={attach} className="bg-line grid min-h-0 flex-1 grid-cols-2 gap-px">
        {TIMEPOINTS.map((timepoint) => {
          const scan = assignment.scans[timepoint];
          return scan && <ScanPane key={timepoint} {...{ assignment, timepoint, scan, viewer, state }} />;
        })}
      </div>
      {cautions.length > 0 && (
        <ul
          aria-label="Cautions"
          className="bg-panel text-warn border-line max-h-14 shrink-0 overflow-y-auto border-t px-3 py-1 text-xs"
        >
          {cautions.map((caution) => (
            <li key={caution}>{caution}</li>
          ))}
        </ul>
      )}
      {hasReports && reportsOpen && <SourceReports assignment={assignment} />}
    </div>
  );
}

import { ChevronDown, ChevronUp } from 'lucide-react';
import type { CaseImages } from './case-images';
import { useState, type ReactNode } from 'react';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { ScanPane } from './scan-pane';
import { SourceReports } from './source-reports';
import { Toolbar } from './toolbar';
import { useKeys } from './use-keys';
import { useViewerState, type ViewerHandle } from './use-viewer';
import { viewerKeys } from './viewer-keys';

function cautionsFor({ registration, scans }: CaseImages): string[] {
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

export function Images({
  assignment,
  viewer,
  error,
  attach,
}: ViewerHandle & { assignment: CaseImages }): ReactNode {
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

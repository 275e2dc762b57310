import clsx from 'clsx';
import type { CaseImages } from './case-images';
import type { ReactNode } from 'react';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { ReportText } from '../ui/report-text';

/** Each source report sits under its own scan, so the two cannot be mixed up. */
export function SourceReports({
  assignment,
  fill = false,
}: {
  assignment: CaseImages;
  fill?: boolean;
}): ReactNode {
  return (
    <div
      className={clsx(
        'bg-line grid grid-cols-2 grid-rows-[minmax(0,1fr)] gap-px',
        !fill && 'max-h-[26vh] pt-px',
      )}
    >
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

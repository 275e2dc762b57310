import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { ReportText } from '../ui/report-text';

interface ReportsProps {
  images: CaseImages;
  baselineSide?: 'left' | 'right';
  fill?: boolean;
}

/** Each source report sits under its own scan, so the two cannot be mixed up. */
export function SourceReports({ images, baselineSide = 'left', fill = false }: ReportsProps): ReactNode {
  const { scans, sourceReports } = images;
  const dates = TIMEPOINTS.filter((timepoint) => scans[timepoint] ?? sourceReports[timepoint]);
  if (dates.length === 0)
    return <p className="text-quiet grid place-content-center">This case has no scan or report to show.</p>;
  return (
    <div
      className={clsx(
        'bg-line grid auto-cols-fr grid-flow-col grid-rows-[minmax(0,1fr)] gap-px',
        fill ? 'h-full min-h-0' : 'max-h-[19vh] shrink-0 pt-px',
      )}
    >
      {(baselineSide === 'left' ? dates : dates.toReversed()).map((timepoint) => {
        const report = sourceReports[timepoint];
        const title = dates.length === 1 ? 'Source report' : `${TIMEPOINT_LABELS[timepoint]} report`;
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

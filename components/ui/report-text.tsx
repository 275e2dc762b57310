import type { ReactNode } from 'react';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';

export function ReportText({ report }: { report: Report }): ReactNode {
  const sections = { Findings: report.findings, Impression: report.impression };
  return (
    <div className="grid gap-1.5 text-[0.8125rem] leading-snug">
      {Object.entries(sections).map(
        ([title, text]) =>
          text && (
            <p key={title} className="written">
              <span className="text-quiet font-semibold">{title}. </span>
              {text}
            </p>
          ),
      )}
    </div>
  );
}

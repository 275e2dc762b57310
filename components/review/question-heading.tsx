import { createContext, useContext, type ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { LEVEL_LABELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import { ITEM_KIND_LABELS, timepointOf, type Question } from '@/lib/domain/study/item';
import { Badge } from '../ui/notice';

/** Of a case with a single exam, "Follow-up" would send the reader looking for a baseline. */
export const HasOneDate = createContext(false);
export const hasOneDate = ({ scans, sourceReports }: CaseImages): boolean =>
  scans.followup !== null && !scans.baseline && !sourceReports.baseline;

export const dateLabel = (timepoint: Timepoint | null): string =>
  timepoint ? TIMEPOINT_LABELS[timepoint] : 'Both dates';

function topicOf(content: Question): string {
  if (content.kind === 'finebench') return [content.finding, content.attribute].filter(Boolean).join(', ');
  return content.kind === 'tumorvqa' ? LEVEL_LABELS[content.level] : '';
}

export function QuestionHeading({ content }: { content: Question }): ReactNode {
  const timepoint = timepointOf(content);
  const isDateless = useContext(HasOneDate) && timepoint === 'followup';
  return (
    <div className="grid gap-1">
      <p className="text-quiet text-xs">
        {!isDateless && (
          <>
            <span className="text-accent font-semibold">{dateLabel(timepoint)}</span>
            {' · '}
          </>
        )}
        {[ITEM_KIND_LABELS[content.kind], topicOf(content)].filter(Boolean).join(' · ')}
      </p>
      <h3 className="written font-semibold">{content.question}</h3>
      {content.kind === 'spatialvqa' && (
        <div className="flex flex-wrap gap-1">
          {content.categories.map((category) => (
            <Badge key={category}>{category}</Badge>
          ))}
        </div>
      )}
    </div>
  );
}

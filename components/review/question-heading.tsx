import type { ReactNode } from 'react';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { ITEM_KIND_LABELS, type ContentOf } from '@/lib/domain/study/item';
import { Badge } from '../ui/notice';

export function QuestionHeading({ content }: { content: ContentOf<'finebench' | 'spatialvqa'> }): ReactNode {
  const topics =
    content.kind === 'spatialvqa' ? content.categories : [content.finding, content.attribute].filter(Boolean);
  return (
    <div className="grid gap-1">
      <p className="text-quiet text-xs">
        <span className="text-accent font-semibold">{TIMEPOINT_LABELS[content.timepoint]}</span> ·{' '}
        {ITEM_KIND_LABELS[content.kind]}
        {content.kind === 'finebench' && topics.length > 0 && ` · ${topics.join(', ')}`}
      </p>
      <h3 className="written font-semibold">{content.question}</h3>
      {content.kind === 'spatialvqa' && (
        <div className="flex flex-wrap gap-1">
          {topics.map((topic) => (
            <Badge key={topic}>{topic}</Badge>
          ))}
        </div>
      )}
    </div>
  );
}

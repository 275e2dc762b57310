import type { ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';
import { valueAs } from '@/lib/domain/study/response';
import { EventsForm } from './events-form';
import { FineBenchForm } from './finebench-form';
import { ReportForm } from './report-form';
import { SpatialForm } from './spatial-form';
import { TumorForm } from './tumor-form';
import type { LiveItem } from './use-live-items';

export function ItemForm({ assignment, item }: { assignment: Assignment; item: LiveItem }): ReactNode {
  const { content, value, change: onChange } = item;
  const shared = {
    onChange,
    rubric: assignment.protocol.rubric.filter(({ about }) => about === content.kind),
  };
  if (content.kind === 'report')
    return <ReportForm content={content} value={valueAs('report', value)} {...shared} />;
  if (content.kind === 'events')
    return (
      <EventsForm content={content} value={valueAs('events', value)} attention={item.attention} {...shared} />
    );
  if (content.kind === 'tumorvqa')
    return <TumorForm content={content} value={valueAs('tumorvqa', value)} {...shared} />;
  return content.kind === 'finebench' ? (
    <FineBenchForm content={content} value={valueAs('finebench', value)} {...shared} />
  ) : (
    <SpatialForm
      scans={assignment.scans}
      content={content}
      value={valueAs('spatialvqa', value)}
      {...shared}
    />
  );
}

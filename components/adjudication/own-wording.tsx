import type { ReactNode } from 'react';
import type { Dispute } from '@/lib/contracts/adjudication';
import { inForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import { withVerdict } from '@/lib/domain/curation/edited';
import { valueAs, type ResponseValue } from '@/lib/domain/study/response';
import { VerdictFields } from '../curation/verdict-fields';
import { EventsForm } from '../review/events-form';
import { FineBenchForm } from '../review/finebench-form';
import { ReportDiff } from '../review/report-diff';
import { ReportEditor } from '../review/report-editor';
import { RubricForm } from '../review/rubric-form';
import { SpatialForm } from '../review/spatial-form';
import { TumorForm } from '../review/tumor-form';
import { Button } from '../ui/button';

const VERDICTS = { accepted: 'Accept', edited: 'Edit', rejected: 'Reject' } as const;

interface OwnWordingProps {
  dispute: Dispute;
  value: ResponseValue;
  onChange(value: ResponseValue): void;
}

/** The readers' own form, on the decision: for an answer that none of them gave. */
export function OwnWording({ dispute, value, onChange }: OwnWordingProps): ReactNode {
  const { content, role, referenceAnswer: answer } = dispute;
  const shared = { onChange, rubric: dispute.rubric.filter(({ about }) => about === content.kind) };
  if (content.kind === 'events')
    return <EventsForm content={content} value={valueAs('events', value)} {...shared} />;
  if (content.kind === 'report') {
    const report = valueAs('report', value);
    return (
      <>
        {report.edited && <ReportDiff given={content} edited={report.edited} />}
        <ReportEditor content={content} value={report} onChange={onChange} />
        <RubricForm
          rubric={shared.rubric}
          ratings={report.ratings}
          onChange={(ratings) => onChange({ ...report, ratings })}
        />
      </>
    );
  }
  if (role === 'physician') {
    if (content.kind === 'tumorvqa') {
      // The decision becomes the released answer, and the right number may be none of the options.
      const asked = inForm(content, content.answerType === 'numeric' ? 'free' : 'choice');
      return <TumorForm content={asked} value={valueAs('tumorvqa', value)} {...shared} />;
    }
    return content.kind === 'finebench' ? (
      <FineBenchForm content={content} value={valueAs('finebench', value)} {...shared} />
    ) : (
      <SpatialForm content={content} value={valueAs('spatialvqa', value)} {...shared} />
    );
  }
  const curation = valueAs('curation', value);
  return (
    <>
      <div role="group" aria-label="Verdict" className="flex gap-2">
        {(Object.keys(VERDICTS) as (keyof typeof VERDICTS)[]).map((verdict) => (
          <Button
            key={verdict}
            aria-pressed={curation.verdict === verdict}
            onClick={() => onChange(withVerdict({ content, answer }, curation, verdict))}
          >
            {VERDICTS[verdict]}
          </Button>
        ))}
      </div>
      <VerdictFields value={curation} focus={false} onChange={onChange} onDone={onChange} />
    </>
  );
}

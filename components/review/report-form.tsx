import type { ReactNode } from 'react';
import { editOf } from '@/lib/domain/benchmarks/delta/report-edit';
import { TextArea } from '../ui/field';
import { ReportText } from '../ui/report-text';
import type { FormProps } from './form-props';
import { ReportDiff } from './report-diff';
import { ReportEditor } from './report-editor';
import { RubricForm } from './rubric-form';

export function ReportForm({ content, value, rubric, onChange }: FormProps<'report'>): ReactNode {
  const edited = editOf(content, value);
  return (
    <>
      {/* It stays in view while the rubric scrolls. */}
      <section
        aria-label="Difference report"
        tabIndex={0}
        className="border-line bg-raised sticky top-0 z-10 -mx-3 -mt-3 max-h-[36vh] overflow-y-auto border-b px-3 py-2 -outline-offset-2"
      >
        <h2 className="mb-1 text-xs font-semibold">
          Synthesized difference report{edited && ', with your edit'}
        </h2>
        {edited ? <ReportDiff given={content} edited={edited} /> : <ReportText report={content} />}
      </section>
      <div className="grid gap-4 [&_*]:scroll-mt-[38vh]">
        <RubricForm
          rubric={rubric}
          ratings={value.ratings}
          onChange={(ratings) => onChange({ ...value, ratings })}
        />
        <TextArea
          aria-label="Comment"
          placeholder="Comment (optional)"
          value={value.comment}
          onText={(comment) => onChange({ ...value, comment })}
        />
        {/* Under the report on screen, but last for the keyboard, whose way through the ratings it would lengthen. */}
        <div className="order-first">
          <ReportEditor {...{ content, value, onChange }} />
        </div>
      </div>
    </>
  );
}

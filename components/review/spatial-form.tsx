import type { ReactNode } from 'react';
import { TextArea } from '../ui/field';
import { AttachedEvidence } from './attached-evidence';
import type { FormProps } from './form-props';
import { QuestionHeading } from './question-heading';

export function SpatialForm({ content, value, onChange }: FormProps<'spatialvqa'>): ReactNode {
  return (
    <div className="grid gap-2">
      <QuestionHeading content={content} />
      <TextArea
        aria-label="Answer"
        placeholder="Your answer"
        value={value.answer}
        onText={(answer) => onChange({ ...value, answer })}
      />
      <AttachedEvidence field="answer" {...{ value, onChange }} />
    </div>
  );
}

import type { ReactNode } from 'react';
import type { ContentOf } from '@/lib/domain/study/item';
import type { ValueOf } from '@/lib/domain/study/response';
import { Choices, type Choice } from '../ui/choices';
import { TextArea } from '../ui/field';
import { QuestionHeading } from './question-heading';

type Curation = ValueOf<'curation'>;

const VERDICTS: Choice<NonNullable<Curation['verdict']>>[] = [
  { value: 'accepted', label: 'Accept', key: 'a' },
  { value: 'edited', label: 'Edit', key: 'e' },
  { value: 'rejected', label: 'Reject', key: 'r' },
];

interface CurationProps {
  content: ContentOf<'finebench' | 'spatialvqa'>;
  referenceAnswer: string | null;
  value: Curation;
  onChange(value: Curation): void;
}

export function CurationForm({ content, referenceAnswer, value, onChange }: CurationProps): ReactNode {
  const original = {
    question: value.question || content.question,
    answer: value.answer || (referenceAnswer ?? ''),
  };
  return (
    <div className="grid gap-2">
      <QuestionHeading content={content} />
      {content.kind === 'finebench' && content.choices.length > 0 && (
        <p className="text-quiet written text-xs">Choices: {content.choices.join(' · ')}</p>
      )}
      <p className="written">
        <span className="text-quiet">Reference answer: </span>
        {referenceAnswer ?? 'none was imported'}
      </p>
      <Choices
        label="Verdict"
        choices={VERDICTS}
        value={value.verdict}
        onChoose={(verdict) => onChange({ ...value, verdict, ...(verdict === 'edited' && original) })}
      />
      {value.verdict === 'edited' && (
        <>
          <TextArea
            aria-label="Question"
            value={value.question}
            onText={(question) => onChange({ ...value, question })}
          />
          <TextArea
            aria-label="Answer"
            placeholder="Answer"
            value={value.answer}
            onText={(answer) => onChange({ ...value, answer })}
          />
        </>
      )}
      {value.verdict === 'rejected' && (
        <TextArea
          aria-label="Reason"
          placeholder="Why?"
          value={value.reason}
          onText={(reason) => onChange({ ...value, reason })}
        />
      )}
    </div>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  SIDES,
  typedNumber,
  unitChoices,
  type FineBenchAnswer,
} from '@/lib/domain/benchmarks/finebench/answer';
import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import { Button } from '../ui/button';
import { Choices, type Choice } from '../ui/choices';
import { INPUT_CLASS, TextArea } from '../ui/field';
import { AttachedEvidence } from './attached-evidence';
import type { FormProps } from './form-props';
import { QuestionHeading } from './question-heading';

interface AnswerProps {
  question: FineBenchQuestion;
  answer: FineBenchAnswer | null;
  onAnswer(answer: FineBenchAnswer): void;
}

const asChoices = <Value extends string>(values: readonly Value[]): Choice<Value>[] =>
  values.map((value) => ({ value, label: value }));

function ChoiceAnswer({ question, answer, onAnswer }: AnswerProps): ReactNode {
  const chosen = answer?.type === 'choice' ? answer.choice : null;
  return (
    <Choices
      label="Answer"
      choices={asChoices(question.choices)}
      value={chosen}
      onChoose={(choice) => onAnswer({ type: 'choice', choice })}
    />
  );
}

function LocationAnswer({ answer, onAnswer }: AnswerProps): ReactNode {
  const location =
    answer?.type === 'location' ? answer : { type: 'location' as const, side: null, place: '' };
  return (
    <div className="grid w-full gap-1.5">
      <Choices
        label="Patient's side"
        choices={asChoices(SIDES)}
        value={location.side}
        onChoose={(side) => onAnswer({ ...location, side })}
      />
      <TextArea
        aria-label="Place"
        rows={1}
        placeholder="Lobe, segment or organ"
        value={location.place}
        onText={(place) => onAnswer({ ...location, place })}
      />
    </div>
  );
}

function NumberAnswer({ question, answer, onAnswer }: AnswerProps): ReactNode {
  const number =
    answer?.type === 'number' ? answer : { type: 'number' as const, typed: '', unit: question.unit };
  const isWrong = number.typed.trim() !== '' && typedNumber(number.typed) === null;
  return (
    <>
      <input
        aria-label="Number"
        aria-invalid={isWrong}
        inputMode="decimal"
        maxLength={30}
        className={clsx(INPUT_CLASS, 'w-24')}
        value={number.typed}
        onChange={({ target }) => onAnswer({ ...number, typed: target.value })}
      />
      {question.unit && (
        <Choices
          label="Unit"
          choices={asChoices(unitChoices(question.unit))}
          value={number.unit}
          onChoose={(unit) => onAnswer({ ...number, unit })}
        />
      )}
      {isWrong && (
        <p className="text-bad order-last w-full text-xs">
          Type one number, such as 12.5, without a unit or a thousands separator.
        </p>
      )}
    </>
  );
}

const ANSWERS = { choice: ChoiceAnswer, location: LocationAnswer, number: NumberAnswer };

export function FineBenchForm({ content, value, onChange }: FormProps<'finebench'>): ReactNode {
  const Answer = ANSWERS[content.answerType];
  const onAnswer = (answer: FineBenchAnswer | null): void => onChange({ ...value, answer });
  const isNotStated = value.answer?.type === 'notStated';
  return (
    <div className="grid gap-2">
      <QuestionHeading content={content} />
      <div className="flex flex-wrap items-center gap-1.5">
        <Answer question={content} answer={value.answer} onAnswer={onAnswer} />
        <Button
          small
          className="ml-auto"
          aria-pressed={isNotStated}
          onClick={() => onAnswer(isNotStated ? null : { type: 'notStated' })}
        >
          Not stated
        </Button>
      </div>
      <AttachedEvidence field="answer" {...{ value, onChange }} />
    </div>
  );
}

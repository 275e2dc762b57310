import clsx from 'clsx';
import type { KeyboardEvent, ReactNode } from 'react';
import { typedNumber } from '@/lib/domain/benchmarks/finebench/answer';
import { formOf } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { letterOf, type TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';
import { Choices } from '../ui/choices';
import { INPUT_CLASS } from '../ui/field';
import { AttachedEvidence } from './attached-evidence';
import type { FormProps } from './form-props';
import { QuestionHeading } from './question-heading';

interface AnswerProps {
  question: TumorQuestion;
  answer: string;
  onAnswer(answer: string): void;
}

const YES_AND_NO = ['Yes', 'No'];

const keyed = (key: string, value: string): { value: string; key: string; label: ReactNode } => ({
  value,
  key: key.toLowerCase(),
  label: (
    <>
      <kbd
        aria-hidden
        className="border-line text-quiet group-aria-checked:border-accent w-5 shrink-0 rounded-sm border text-center text-xs group-aria-checked:text-white"
      >
        {key}
      </kbd>
      {value}
    </>
  ),
});

function Chosen({ question: { options, unit }, answer, onAnswer }: AnswerProps): ReactNode {
  // The order of yes and no is drawn for models, which favour a letter. A reader would only slip on it.
  const isYesOrNo = options.every((option) => YES_AND_NO.includes(option));
  const choices = isYesOrNo
    ? YES_AND_NO.map((word) => keyed(word[0], word))
    : options.map((option, place) => keyed(letterOf(place), option));
  const withUnit = ({ label, ...choice }: (typeof choices)[number]): (typeof choices)[number] => ({
    ...choice,
    label: (
      <>
        {label}
        {unit && typedNumber(choice.value) !== null && <span className="text-quiet">{unit}</span>}
      </>
    ),
  });
  return (
    <Choices stacked label="Answer" choices={choices.map(withUnit)} value={answer} onChoose={onAnswer} />
  );
}

function Typed({ question: { answerType, unit }, answer, onAnswer }: AnswerProps): ReactNode {
  const isNumber = answerType === 'numeric';
  const isWrong = isNumber && !/^\s*[-−+]?$/.test(answer) && typedNumber(answer) === null;
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <input
        aria-label="Answer"
        aria-invalid={isWrong}
        autoComplete="off"
        spellCheck={false}
        placeholder={isNumber ? 'Number' : 'A short phrase'}
        maxLength={isNumber ? 30 : 200}
        className={clsx(INPUT_CLASS, isNumber ? 'w-28' : 'w-full')}
        value={answer}
        onChange={({ target }) => onAnswer(target.value)}
      />
      {isNumber && unit}
      {isWrong && (
        <p className="text-bad w-full text-xs">
          Type one number, such as 12.5, without a unit or a thousands separator.
        </p>
      )}
    </div>
  );
}

/** Enter goes to the next question, and with Shift to the one before. */
function moveOn(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
  const all = [...document.querySelectorAll<HTMLElement>('[data-tumor-answer]')];
  const next = all[all.indexOf(event.currentTarget) + (event.shiftKey ? -1 : 1)];
  if (!next) return;
  event.preventDefault();
  next.querySelector<HTMLElement>('[role=radiogroup], input')?.focus();
  next.parentElement?.scrollIntoView({ block: 'nearest' });
}

export function TumorForm({ content, value, onChange }: FormProps<'tumorvqa'>): ReactNode {
  const form = formOf(content);
  const Answer = form === 'choice' || content.answerType === 'binary' ? Chosen : Typed;
  return (
    <div className="grid scroll-my-3 gap-2">
      <QuestionHeading content={content} />
      <div data-tumor-answer onKeyDownCapture={moveOn}>
        <Answer
          question={content}
          answer={value.answer}
          onAnswer={(answer) => onChange({ ...value, form, answer })}
        />
      </div>
      <AttachedEvidence field="answer" {...{ value, onChange }} />
    </div>
  );
}

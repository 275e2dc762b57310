import { Flag, Undo2 } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Assignment } from '@/lib/contracts/reading';
import { letterOf } from '@/lib/domain/benchmarks/tumorvqa/question';
import { wordingAfter } from '@/lib/domain/curation/edited';
import { FLAG_LABELS } from '@/lib/domain/curation/flags';
import { VERDICTS, type Verdict } from '@/lib/domain/curation/verdict';
import { timepointOf } from '@/lib/domain/study/item';
import { PreviewActions } from '../protocol/preview-actions';
import { CalibrationFeedback } from '../review/calibration-feedback';
import { ClinicalNotes } from '../review/clinical-notes';
import { dateLabel, QuestionHeading } from '../review/question-heading';
import { SaveProblem } from '../review/save-problem';
import { Submit, Submitted } from '../review/submit';
import { Button } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { StatusTag } from './status-tag';
import { AnswerAndSupport } from './support';
import type { Curating, LiveQuestion } from './use-curation';
import { VerdictFields } from './verdict-fields';

const BUTTONS: Record<Verdict, { word: string; key: string }> = {
  accepted: { word: 'Accept', key: 'A' },
  edited: { word: 'Edit', key: 'E' },
  rejected: { word: 'Reject', key: 'R' },
  escalated: { word: 'Escalate', key: 'F' },
};

function Current({
  question,
  curating,
  isLocked,
}: {
  question: LiveQuestion;
  curating: Curating;
  isLocked: boolean;
}): ReactNode {
  const { content, answer, note, value } = question;
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => void card.current?.scrollIntoView({ block: 'nearest' }), [value.verdict, note]);
  return (
    <li
      ref={card}
      aria-current="true"
      className="border-accent bg-raised/60 grid scroll-my-10 grid-cols-1 gap-3 border-l-2 p-3"
    >
      <QuestionHeading content={content} />
      {content.kind === 'finebench' && content.choices.length > 0 && (
        <p className="text-quiet written text-xs">Choices: {content.choices.join(' · ')}</p>
      )}
      {content.kind === 'tumorvqa' && content.options.length > 0 && (
        <p className="text-quiet written text-xs">
          {content.options.map((option, place) => `${letterOf(place)}: ${option}`).join(' · ')}
        </p>
      )}
      <AnswerAndSupport
        answer={answer}
        support={note?.support ?? null}
        isGuessed={note?.isGuessed ?? false}
        isDerived={content.kind === 'tumorvqa'}
      />
      {note?.flags.map(({ flag, reason }) => (
        <Notice key={flag} tone="warn">
          <b className="font-semibold">{FLAG_LABELS[flag]}.</b> {reason}
        </Notice>
      ))}
      <fieldset disabled={isLocked} className="grid min-w-0 gap-3">
        <div role="group" aria-label="Verdict" className="flex gap-1.5">
          {VERDICTS.map((verdict) => (
            <Button
              key={verdict}
              className="flex-1 px-1!"
              aria-label={BUTTONS[verdict].word}
              aria-keyshortcuts={BUTTONS[verdict].key}
              aria-pressed={value.verdict === verdict}
              onClick={() => curating.judge(verdict, verdict === 'escalated')}
            >
              {BUTTONS[verdict].word} <kbd className="text-quiet text-xs">{BUTTONS[verdict].key}</kbd>
            </Button>
          ))}
        </div>
        <VerdictFields
          value={value}
          focus={curating.isTyping}
          onChange={curating.change}
          onDone={curating.finish}
        />
        {value.verdict !== null && value.verdict !== 'accepted' && !isLocked && (
          <Button small className="justify-self-end" onClick={() => curating.finish(value)}>
            Done <kbd className="text-quiet">Enter</kbd>
          </Button>
        )}
      </fieldset>
    </li>
  );
}

function Other({
  question,
  namesDate,
  onOpen,
}: {
  question: LiveQuestion;
  namesDate: boolean;
  onOpen(): void;
}): ReactNode {
  const { value, note, item } = question;
  return (
    <li>
      <button
        className="hover:bg-raised flex w-full items-center gap-2 px-3 py-1.5 text-left -outline-offset-2"
        onClick={onOpen}
      >
        <span className="min-w-0 flex-1 truncate">{wordingAfter(question, value).content.question}</span>
        {namesDate && <span className="text-quiet text-xs">{dateLabel(timepointOf(question.content))}</span>}
        {note && note.flags.length > 0 && (
          <Flag aria-label="Flagged" className="text-warn size-3.5 shrink-0" />
        )}
        {value.verdict && item.toDo.length > 0 ? (
          <span className="text-warn text-xs">Unfinished</span>
        ) : (
          <StatusTag status={value.verdict ?? 'open'} />
        )}
      </button>
    </li>
  );
}

export function CurationPanel({
  assignment,
  curating,
  notesError,
}: {
  assignment: Assignment;
  curating: Curating;
  notesError: Error | null;
}): ReactNode {
  const { questions, current, goTo } = curating;
  const items = questions.map(({ item }) => item);
  const namesDates = questions.some(({ content }) => content.timepoint === 'baseline');
  const isLocked = assignment.state === 'submitted';
  const finishing = {
    assignment,
    steps: [{ name: 'the first of these', items }],
    onGoTo: () => goTo(items.findIndex(({ toDo }) => toDo.length > 0)),
  };
  return (
    <aside aria-label="Task" className="border-line bg-panel relative flex min-h-0 flex-col border-l">
      <div className="border-line flex h-9 shrink-0 items-center justify-between border-b pr-1 pl-3">
        <h2 className="font-semibold">
          {items.filter(({ toDo }) => toDo.length === 0).length} of {items.length} judged
        </h2>
        <Button small tone="quiet" aria-label="Undo" disabled={!curating.canUndo} onClick={curating.undo}>
          <Undo2 aria-hidden /> Undo <kbd>U</kbd>
        </Button>
      </div>
      <div className="grid max-h-[40vh] shrink-0 gap-2 overflow-y-auto p-2 empty:hidden">
        <ErrorNotice
          error={
            notesError && new Error(`The flags and supporting sentences did not load. ${notesError.message}`)
          }
        />
        {assignment.scanChanged && (
          <Notice tone="warn">A scan of this case was corrected or added after you began.</Notice>
        )}
        {items.map((item) => (
          <SaveProblem key={item.id} item={item} rubric={[]} />
        ))}
      </div>
      {/* A verdict moves to the next question, and takes no focus there. */}
      <p aria-live="polite" className="sr-only">
        {current && `Question ${questions.indexOf(current) + 1}: ${current.content.question}`}
      </p>
      <div className="min-h-0 flex-1 overflow-y-auto">
        {assignment.feedback && <CalibrationFeedback {...assignment.feedback} />}
        <ol aria-label="Questions" className="divide-line divide-y">
          {questions.map((question, place) =>
            question === current ? (
              <Current key={question.item.id} question={question} curating={curating} isLocked={isLocked} />
            ) : (
              <Other
                key={question.item.id}
                question={question}
                namesDate={namesDates}
                onOpen={() => goTo(place)}
              />
            ),
          )}
        </ol>
        {assignment.notes.length > 0 && <ClinicalNotes {...assignment} />}
      </div>
      <footer className="border-line flex shrink-0 flex-wrap items-center gap-2 border-t p-2">
        {isLocked ? (
          <Submitted assignment={assignment} />
        ) : assignment.mode === 'preview' ? (
          <PreviewActions {...finishing} />
        ) : (
          <Submit {...finishing} />
        )}
      </footer>
    </aside>
  );
}

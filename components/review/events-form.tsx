import clsx from 'clsx';
import { Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CHANGE_TYPES, type ChangeEvent, type ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import type { Attention } from '@/lib/domain/benchmarks/delta/cross-check';
import {
  REJECTION_LABELS,
  REJECTION_REASONS,
  verdictFor,
  type AddedEvent,
  type EventVerdict,
} from '@/lib/domain/study/response';
import { Button } from '../ui/button';
import { ChangeTypeTag } from '../ui/change-type';
import { Choices } from '../ui/choices';
import { TextArea } from '../ui/field';
import { Badge } from '../ui/notice';
import { AttachedEvidence } from './attached-evidence';
import { AttentionNote, Flags } from './event-flags';
import type { FormProps } from './form-props';
import { RubricForm } from './rubric-form';
import { VerdictButtons } from './verdict-buttons';

const CARD = 'grid gap-2 rounded-md border border-line p-2.5';
const TYPE_CHOICES = CHANGE_TYPES.map((type) => ({
  value: type,
  label: <ChangeTypeTag type={type} />,
  key: type[0].toLowerCase(),
}));

const REASON_CHOICES = REJECTION_REASONS.map((value) => ({ value, label: REJECTION_LABELS[value] }));

function EventEditor(props: {
  type: ChangeType | null;
  text: string;
  autoFocus?: boolean;
  onType(type: ChangeType): void;
  onText(text: string): void;
}): ReactNode {
  return (
    <>
      <Choices label="Change type" choices={TYPE_CHOICES} value={props.type} onChoose={props.onType} />
      <TextArea
        aria-label="Wording"
        autoFocus={props.autoFocus}
        rows={1}
        placeholder="Finding, side and place"
        value={props.text}
        onText={props.onText}
      />
    </>
  );
}

function ListedEvent(props: {
  place: number;
  original: ChangeEvent;
  flags: string[];
  judged?: EventVerdict;
  onJudge(verdict: EventVerdict): void;
  children: ReactNode;
}): ReactNode {
  const { place, original, judged, onJudge } = props;
  const [isOpened, setOpened] = useState(false);
  // Remembered, so that a stray click on Accept or Reject does not cost the reader their wording.
  const [setAside, setSetAside] = useState<ChangeEvent | null>(null);
  const correction = judged?.verdict === 'corrected' ? judged : null;
  const isEditing = isOpened || correction !== null;
  const edited = correction ?? original;
  const settle = (verdict: 'accepted' | 'rejected'): void => {
    setOpened(false);
    setSetAside(correction ?? setAside);
    onJudge({ verdict });
  };
  const edit = (change: Partial<ChangeEvent>): void => {
    setOpened(true);
    onJudge(verdictFor(original, { ...edited, ...change }));
  };
  const isStruck = judged && judged.verdict !== 'accepted';
  return (
    <li aria-label={`Event ${place + 1}`} className={clsx(CARD, !judged && 'border-l-warn border-l-2')}>
      <div className="flex items-baseline gap-2">
        <span className="translate-y-0.5">
          <ChangeTypeTag type={original.type} />
        </span>
        <span className={clsx('written', isStruck && 'text-quiet line-through')}>{original.text}</span>
      </div>
      <Flags flags={props.flags} />
      <VerdictButtons
        verdict={judged?.verdict}
        isEditing={isEditing}
        onSettle={settle}
        onCorrect={() => (setAside && !isEditing ? edit(setAside) : setOpened(true))}
      />
      {isEditing && (
        <EventEditor
          type={edited.type}
          text={edited.text}
          onType={(type) => edit({ type })}
          onText={(text) => edit({ text })}
        />
      )}
      {judged?.verdict === 'rejected' && (
        <Choices
          label="Why (optional)"
          choices={REASON_CHOICES}
          value={judged.reason ?? null}
          onChoose={(reason) => onJudge({ verdict: 'rejected', reason })}
        />
      )}
      {props.children}
    </li>
  );
}

function NewEvent(props: {
  place: number;
  event: AddedEvent;
  isJustAdded: boolean;
  onChange(event: AddedEvent | null): void;
  children: ReactNode;
}): ReactNode {
  const { place, event, onChange } = props;
  return (
    <li aria-label={`Added event ${place + 1}`} className={CARD}>
      <div className="flex items-center justify-between">
        <Badge>{event.source === 'deltamed' ? 'Added from DeltaMed' : 'Added by you'}</Badge>
        <Button small tone="quiet" onClick={() => onChange(null)}>
          <Trash2 aria-hidden /> Remove
        </Button>
      </div>
      <EventEditor
        {...event}
        // Otherwise the first letters of its wording would work the images.
        autoFocus={props.isJustAdded}
        onType={(type) => onChange({ ...event, type })}
        onText={(text) => onChange({ ...event, text })}
      />
      {props.children}
    </li>
  );
}

export function EventsForm(props: FormProps<'events'> & { attention?: Attention }): ReactNode {
  const { content, value, rubric, attention, onChange } = props;
  const listed = content.events
    .map((original, place) => ({ original, place, flags: attention?.flags[place] ?? [] }))
    .sort((a, b) => Number(b.flags.length > 0) - Number(a.flags.length > 0));
  const [hasAdded, setHasAdded] = useState(false);
  const setAdded = (added: AddedEvent[]): void => onChange({ ...value, added });
  return (
    <>
      <div className="grid gap-2">
        <h2 className="font-semibold">Change events</h2>
        {content.events.length === 0 && (
          <p className="text-quiet">The list has no events. Add any that it missed.</p>
        )}
        {attention && <AttentionNote attention={attention} />}
        <ul className="grid gap-2">
          {listed.map(({ original, place, flags }) => (
            <ListedEvent
              key={place}
              {...{ place, original, flags }}
              judged={value.verdicts[place]}
              onJudge={(verdict) => onChange({ ...value, verdicts: { ...value.verdicts, [place]: verdict } })}
            >
              <AttachedEvidence field={`event${place + 1}`} {...{ value, onChange }} />
            </ListedEvent>
          ))}
          {value.added.map((event, place) => (
            <NewEvent
              key={`added ${place}`}
              {...{ place, event }}
              isJustAdded={hasAdded && event.text === ''}
              onChange={(next) =>
                setAdded(next ? value.added.with(place, next) : value.added.toSpliced(place, 1))
              }
            >
              <AttachedEvidence field={`addedEvent${place + 1}`} {...{ value, onChange }} />
            </NewEvent>
          ))}
        </ul>
        <Button
          small
          className="justify-self-start"
          onClick={() => {
            setHasAdded(true);
            setAdded([...value.added, { type: null, text: '', source: 'reader' }]);
          }}
        >
          <Plus aria-hidden /> Add a missed event
        </Button>
      </div>
      <p className="border-line text-quiet border-t pt-3 text-xs">
        Rate the list as it was given, before your corrections.
      </p>
      <RubricForm
        rubric={rubric}
        ratings={value.ratings}
        onChange={(ratings) => onChange({ ...value, ratings })}
      />
    </>
  );
}

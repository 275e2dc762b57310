'use client';

import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { useAction, useApi } from '@/lib/client/api';
import { judgingApi } from '@/lib/contracts/judging';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { CARD_CLASS, Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { CharacterKeysSwitch } from '../viewer/character-keys';
import { useKeys } from '../viewer/use-keys';

type Shown = NonNullable<z.output<typeof judgingApi.next.output>['next']>;

/** A single answer is saved by its choice. Several are saved together, and a digit judges the first that is open. */
function Answers({ shown, onSaved }: { shown: Shown; onSaved(): void }): ReactNode {
  const { predictionId, text, parts, choices } = shown;
  const studyId = useStudy().id;
  const [values, setValues] = useState(shown.values);
  const save = useAction(judgingApi.save, onSaved);
  const open = parts.find(({ part }) => values[part] === undefined);
  const send = (all: Shown['values']): void => {
    if (!save.isPending) save.mutate({ studyId, predictionId, values: all });
  };
  function choose(part: string, value: number): void {
    setValues({ ...values, [part]: value });
    if (parts.length === 1) send({ [part]: value });
  }
  const keyed = parts.length === 1 ? parts[0] : open;
  useKeys({
    ...Object.fromEntries(
      choices.map(({ value }, at) => [
        String(at + 1),
        ({ repeat }: KeyboardEvent) => keyed && !repeat && choose(keyed.part, value),
      ]),
    ),
    'Mod+Enter': () => !open && send(values),
  });
  return (
    <div className={clsx('grid items-start gap-4', text && 'md:grid-cols-2')}>
      {text && (
        <div className={clsx(CARD_CLASS, 'top-4 md:sticky')}>
          <ReportText report={text} />
        </div>
      )}
      <div className="grid gap-2">
        {parts.map(({ part, question, reference, answer }) => (
          <div
            key={part}
            role="group"
            aria-label={question}
            className={clsx(CARD_CLASS, 'grid gap-2', part === keyed?.part && 'border-edge')}
          >
            <h3 className="written font-semibold">{question}</h3>
            <dl className="written grid grid-cols-[6rem_1fr] gap-y-1">
              <dt className="text-quiet">Reference</dt>
              <dd>{reference}</dd>
              {answer !== undefined && (
                <>
                  <dt className="text-quiet">Answer</dt>
                  <dd className="max-h-72 overflow-y-auto">{answer}</dd>
                </>
              )}
            </dl>
            <div className="flex flex-wrap gap-2">
              {choices.map(({ value, label }, at) => (
                <Button
                  key={value}
                  aria-pressed={values[part] === value}
                  disabled={save.isPending}
                  onClick={() => choose(part, value)}
                >
                  <kbd aria-hidden className="text-quiet text-xs">
                    {at + 1}
                  </kbd>{' '}
                  {label}
                </Button>
              ))}
            </div>
          </div>
        ))}
        <ErrorNotice error={save.error} />
        {parts.length > 1 && (
          <Button
            tone="primary"
            className="justify-self-end"
            title="Ctrl+Enter"
            disabled={Boolean(open) || save.isPending}
            onClick={() => send(values)}
          >
            Save and go on
          </Button>
        )}
      </div>
    </div>
  );
}

export function JudgingPage(): ReactNode {
  const [lastId, setLastId] = useState<string>();
  const [predictionId, setPredictionId] = useState<string>();
  const query = useApi(judgingApi.next, { studyId: useStudy().id, predictionId }, { gcTime: 0 });
  return (
    <Loaded query={query}>
      {({ next, left, done }) => (
        <Section
          title={`${done} of ${done + left} judged`}
          action={
            lastId &&
            !predictionId && (
              <Button small onClick={() => setPredictionId(lastId)}>
                Change the last one
              </Button>
            )
          }
        >
          {next ? (
            <>
              <p className="text-quiet">
                Does it say what the reference says? You are not told whose answer it is.
              </p>
              <Answers
                key={next.predictionId}
                shown={next}
                onSaved={() => {
                  setLastId(next.predictionId);
                  setPredictionId(undefined);
                }}
              />
              <CharacterKeysSwitch />
            </>
          ) : (
            <Empty>No answer is waiting for you.</Empty>
          )}
        </Section>
      )}
    </Loaded>
  );
}

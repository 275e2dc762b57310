import clsx from 'clsx';
import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import {
  tumorApi,
  type ListedTumorQuestion,
  type QUESTIONS_SHOWN,
  type TumorOverview,
} from '@/lib/contracts/tumorvqa';
import { FLAG_LABELS } from '@/lib/domain/curation/flags';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { StatusTag } from '../curation/status-tag';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Pick } from '../ui/controls';
import { CARD_CLASS, Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { count } from '../ui/wording';
import { OptionList } from './option-list';

export interface Browsing {
  show: (typeof QUESTIONS_SHOWN)[number];
  subtype?: string;
  /** A case's number. */
  from: number;
}

function Row({ question }: { question: ListedTumorQuestion }): ReactNode {
  const { content, answer, letters, derivation, curation, flags } = question;
  const hasUnit = content.unit !== null && answer !== null && /\d$/.test(answer);
  return (
    <li aria-label={content.question} className="grid gap-x-6 gap-y-1.5 py-3 lg:grid-cols-[3fr_2fr]">
      <div className="grid content-start gap-1.5">
        <p className="text-quiet written flex items-center gap-2 text-xs">
          {content.level === 'change' ? 'Both dates' : TIMEPOINT_LABELS[content.timepoint]} ·{' '}
          {content.subtype}
          {curation !== 'open' && <StatusTag status={curation} />}
        </p>
        <p className="written font-medium">{content.question}</p>
        <OptionList options={content.options} right={letters} />
      </div>
      <div className="grid min-w-0 content-start gap-1">
        <p data-answer className="written font-semibold">
          {answer ?? 'No answer'}
          {hasUnit && ` ${content.unit}`}
        </p>
        {derivation && <p className="written text-quiet text-xs">{derivation.reasoning}</p>}
        {flags.map(({ flag, reason }) => (
          <p key={flag} className="written text-warn text-xs">
            <b className="font-semibold">{FLAG_LABELS[flag]}.</b> {reason}
          </p>
        ))}
        {derivation && (
          <details className="text-xs">
            <summary className="text-accent">
              Trace of {count(derivation.trace.length, 'call')}, and evidence
            </summary>
            <ol className="mt-1 grid gap-1 font-mono">
              {derivation.trace.map(({ step, tool, arguments: given, result }) => (
                <li key={step} className="written">
                  {tool}({Object.values(given).join(', ')})
                  <span className="text-quiet block pl-3">
                    {JSON.stringify(result, null, 1).replace(/\s+/g, ' ')}
                  </span>
                </li>
              ))}
            </ol>
            <ul className="text-quiet mt-1">
              {derivation.evidence.map(({ label, timepoint, pointMm }, place) => (
                <li key={place}>
                  {label}, {TIMEPOINT_LABELS[timepoint].toLowerCase()}: LPS {pointMm.join(', ')} mm
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </li>
  );
}

interface BrowserProps {
  subtypes: TumorOverview['subtypes'];
  browsing: Browsing;
  onChange(browsing: Browsing): void;
}

/** One case's questions at a time, each with how its answer came about. */
export function QuestionBrowser({ subtypes, browsing, onChange }: BrowserProps): ReactNode {
  const { id: studyId } = useStudy();
  const query = useApi(tumorApi.questions, { studyId, ...browsing }, { placeholderData: keepPreviousData });
  const goTo = (label: string, from: number | null): ReactNode => (
    <Button small disabled={from === null} onClick={() => onChange({ ...browsing, from: from ?? 0 })}>
      {label}
    </Button>
  );
  return (
    <div className="grid gap-3">
      <div className="flex flex-wrap gap-3">
        <Pick
          label="Show"
          options={[
            ['all', 'All'],
            ['stale', 'Stale'],
            ['flagged', 'Flagged or stale'],
          ]}
          value={browsing.show}
          onChange={(show) => onChange({ ...browsing, show })}
        />
        <Pick<string | null>
          label="Subtype"
          options={[[null, 'All'], ...subtypes.map(({ subtype }): [string, string] => [subtype, subtype])]}
          value={browsing.subtype ?? null}
          onChange={(subtype) => onChange({ ...browsing, subtype: subtype ?? undefined })}
        />
      </div>
      <Loaded query={query}>
        {({ case: found, previous, next, questions }) =>
          found ? (
            <section
              aria-label={`Case ${found.number}`}
              aria-busy={query.isPlaceholderData}
              className={clsx(CARD_CLASS, 'py-2')}
            >
              <div className="flex flex-wrap items-center gap-2 py-1">
                <h3 className="flex-1 font-semibold">
                  Case {found.number}{' '}
                  <span className="text-quiet font-normal">· {count(questions.length, 'question')}</span>
                </h3>
                {questions.some(({ derivation }) => derivation?.labels.length) && (
                  <Link href={`/masks/${studyId}/${found.id}`} className={buttonClass('quiet', true)}>
                    Open its scans and masks
                  </Link>
                )}
                {goTo('Previous case', previous)}
                {goTo('Next case', next)}
              </div>
              <ol className="divide-line divide-y">
                {questions.map((question) => (
                  <Row key={question.id} question={question} />
                ))}
              </ol>
            </section>
          ) : (
            <Empty>
              {subtypes.length === 0
                ? 'There are no questions yet. Derive or import some under Build.'
                : 'No question matches.'}
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

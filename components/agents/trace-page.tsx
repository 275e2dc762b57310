'use client';

import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { useParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { agentsApi, type ShownCall, type ShownTrace } from '@/lib/contracts/agents';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { Button, buttonClass } from '../ui/button';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { CallList } from './call-list';
import { CallOnImages } from './call-on-images';
import { traceHref } from './trace-summary';

type Params = { studyId: string; runId: string; predictionId: string };

function Reference({
  trace,
  ...list
}: {
  trace: ShownTrace;
  current: ShownCall | undefined;
  onChoose(call: ShownCall): void;
}): ReactNode {
  const { reference, review, expectedTools, answer } = trace;
  const figures = Object.entries({
    'Tool overlap': review.toolJaccard,
    'reference calls made': review.callRecall,
    'sequence match': review.sequenceMatch,
  });
  return (
    <>
      <h3 className="mt-1 font-semibold">The reference</h3>
      {reference ? (
        <CallList
          {...list}
          label="The reference’s calls"
          calls={reference.calls}
          marksOf={(place) => {
            const made = review.madeAs[place];
            return made === null ? <Badge warn>Not made</Badge> : <Badge>Made as {made + 1}</Badge>;
          }}
        />
      ) : (
        <p className="text-quiet">
          This question has no reference trace.
          {expectedTools.length > 0 && ` It takes ${expectedTools.join(', ')}.`}
        </p>
      )}
      <p className="written">
        <span className="text-quiet">Answer: </span>
        {answer}
        {reference && <span className="text-quiet block text-xs">{reference.reasoning}</span>}
      </p>
      <p className="text-quiet text-xs">
        {figures
          .flatMap(([label, value]) => (value === null ? [] : `${label} ${value.toFixed(2)}`))
          .join(', ')}
      </p>
    </>
  );
}

function Trace({ studyId, runId, trace }: Params & { trace: ShownTrace }): ReactNode {
  const { calls, review, reference, caseId } = trace;
  const images = useApi(caseImagesApi.ofCase, { studyId, caseId });
  const all = [...calls, ...(reference?.calls ?? [])];
  const [place, setPlace] = useState(0);
  const current = all.at(place);
  const isOwn = place < calls.length;
  const number = 1 + (isOwn ? place : place - calls.length);
  const list = { current, onChoose: (call: ShownCall): void => setPlace(all.indexOf(call)) };
  const turn = (label: string, id: string | null): ReactNode =>
    id && (
      <Link href={traceHref(studyId, runId, id)} className={buttonClass('quiet', true)}>
        {label}
      </Link>
    );
  return (
    <div className="grid h-[calc(100vh-12.5rem)] min-h-96 w-[calc(100vw-4rem)] grid-cols-[minmax(0,1fr)_minmax(28rem,32%)] grid-rows-1 gap-4 justify-self-center max-md:h-auto max-md:grid-cols-1 max-md:grid-rows-[24rem_auto]">
      <section
        aria-label={`${trace.patient}: images`}
        className="border-line grid grid-cols-1 grid-rows-1 overflow-hidden rounded-lg border"
      >
        <Loaded query={images}>
          {(found) => (
            <CallOnImages
              images={found}
              spot={current?.spot}
              label={isOwn ? 'Agent' : 'Reference'}
              number={number}
            />
          )}
        </Loaded>
      </section>
      <section aria-label="Trace" className="grid content-start gap-2 overflow-y-auto pr-1">
        <div className="flex items-center gap-1">
          <Link
            href={`/studies/${studyId}/leaderboard/${runId}`}
            className="text-quiet hover:text-ink flex min-w-0 flex-1 items-center gap-1"
          >
            <ArrowLeft aria-hidden className="size-4 shrink-0" />{' '}
            <span className="truncate">{trace.model}</span>
          </Link>
          {turn('Previous trace', trace.previousId)}
          {turn('Next trace', trace.nextId)}
        </div>
        <h2 className="written font-semibold">{trace.question}</h2>
        {review.skippedKnowledge && (
          <Notice tone="warn">It skipped the knowledge look-up that this question takes.</Notice>
        )}
        <div className="flex items-center gap-1">
          <h3 className="flex-1 font-semibold">The agent</h3>
          <Button small disabled={place === 0} onClick={() => setPlace(place - 1)}>
            Previous call
          </Button>
          <Button small disabled={place >= all.length - 1} onClick={() => setPlace(place + 1)}>
            Next call
          </Button>
        </div>
        {calls.length === 0 && <p className="text-quiet">It called no tool.</p>}
        <CallList
          {...list}
          label="The agent’s calls"
          calls={calls}
          marksOf={(at) => {
            const repeated = review.repeats[at];
            if (repeated !== null) return <Badge warn>Loop: repeats {repeated + 1}</Badge>;
            return reference && !review.madeAs.includes(at) && <Badge>Not in the reference</Badge>;
          }}
        />
        <p className="written">
          <span className="text-quiet">{trace.reply === null ? 'No answer. ' : 'Answer: '}</span>
          {trace.reply ?? trace.error}
          {trace.score !== null && (
            <span className={trace.score === 1 ? 'text-good' : 'text-bad'}>
              {' '}
              (scored {+trace.score.toFixed(2)})
            </span>
          )}
        </p>
        <Reference {...list} trace={trace} />
      </section>
    </div>
  );
}

export function TracePage(): ReactNode {
  const params = useParams<Params>();
  return (
    <Loaded query={useApi(agentsApi.trace, params)}>
      {(trace) => <Trace key={params.predictionId} {...params} trace={trace} />}
    </Loaded>
  );
}

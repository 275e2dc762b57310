import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import type { BuiltCase } from '@/lib/contracts/delta';
import type { ExtractedEvent } from '@/lib/domain/benchmarks/delta/extract-events';
import type { ReportSpan } from '@/lib/domain/benchmarks/delta/reading/statements';
import type { TracedSentence } from '@/lib/domain/benchmarks/delta/synthesis/traced';
import { TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import { describeEngine, type TextProvenance } from '@/lib/domain/text-provenance';
import { Flags } from '../review/event-flags';
import { ChangeTypeTag } from '../ui/change-type';
import { CARD_CLASS } from '../ui/layout';
import { MarkedReport, overlaps } from './marked-report';

const BASES: Record<string, string> = {
  stated: 'The follow-up report states this change itself.',
  sizes: 'Both reports give a size.',
  grades: 'Both reports give a grade.',
  ruledOut: 'One report finds it, and the other rules it out.',
  inBoth: 'Both reports find it, and give nothing to compare.',
  conflict: 'The two reports are at odds.',
  inGroup: 'One report singles it out, and the other speaks only of a group.',
  onlyBaseline: 'The follow-up report is silent, which does not make it absent.',
  onlyFollowup: 'The baseline report is silent, which does not make it new.',
  absentInBoth: 'Both reports rule it out.',
  normalInBoth: 'Both reports call it normal.',
  summary: 'It sums up the findings.',
  cited: 'The model cited the marked sentences.',
  oneSided: 'The model claims a change, but cited only one report, which states none.',
} satisfies Record<TracedSentence['basis'], string>;

const origin = (madeBy: TextProvenance | null): string =>
  madeBy ? `${describeEngine(madeBy)}; lexicon ${madeBy.lexicon.version}` : 'Imported';

function factsOf({ side, anatomy, baselineMm, followupMm, hedged }: ExtractedEvent): string {
  const sizes = [baselineMm, followupMm]
    .flatMap((axes) => (axes ? `${axes.join(' × ')} mm` : []))
    .join(' → ');
  return [side, ...anatomy, sizes, hedged && 'hedged'].filter(Boolean).join(' · ');
}

function Card(props: { title: string; by?: string; note?: string | false; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title} className={clsx(CARD_CLASS, 'flex min-w-0 flex-col gap-2')}>
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h3 className="font-semibold">{props.title}</h3>
        <span className="text-quiet written text-xs">{props.by}</span>
      </div>
      {props.children}
      {props.note && <p className="text-quiet mt-auto text-xs">{props.note}</p>}
    </section>
  );
}

const NONE = <p className="text-quiet">There is none.</p>;

/** A sentence or an event that is chosen lights up what it came from. A source sentence lights up what came of it. */
export function CaseTrace({ built: { sourceReports, report, events } }: { built: BuiltCase }): ReactNode {
  const [chosen, setChosen] = useState<ReportSpan[]>([]);
  const { sentences = [], unread = [] } = report?.trace ?? {};
  const isChosen = (span: ReportSpan): boolean => chosen.some((one) => overlaps(one, span));
  const traced = sentences.filter(isChosen);

  function source(timepoint: Timepoint): ReactNode {
    const text = sourceReports[timepoint];
    const isOwn = (span: { timepoint: Timepoint }): boolean => span.timepoint === timepoint;
    const restingOn = (span: ReportSpan): ReportSpan[] =>
      sentences.filter(
        ({ basis, sources }) =>
          basis !== 'summary' && sources.some((one) => isOwn(one) && overlaps(one, span)),
      );
    return (
      <Card
        title={`${TIMEPOINT_LABELS[timepoint]} report`}
        note={unread.some(isOwn) && 'Dotted: not used. Check these for a finding that was missed.'}
      >
        {text ? (
          <MarkedReport
            report={text}
            marked={traced.flatMap(({ sources }) => sources.filter(isOwn))}
            doubted={unread.filter(isOwn)}
            sentences={sentences.flatMap(({ sources }) => sources.filter(isOwn))}
            onChoose={(span) => setChosen(restingOn(span))}
          />
        ) : (
          NONE
        )}
      </Card>
    );
  }

  return (
    <>
      <div className="grid grid-cols-[1fr_1fr_1.3fr] gap-3">
        {source('baseline')}
        {source('followup')}
        <Card
          title="Difference report"
          by={report ? origin(report.madeBy) : ''}
          note={
            sentences.length > 0 &&
            (traced.length > 0 ? BASES[traced[0].basis] : 'Choose a sentence to see its sources.')
          }
        >
          {report ? (
            <MarkedReport
              report={report.text}
              marked={chosen}
              doubted={sentences.filter(({ basis }) => basis === 'oneSided')}
              sentences={sentences}
              onChoose={(span) => setChosen([span])}
            />
          ) : (
            NONE
          )}
        </Card>
      </div>
      {events && (
        <Card title="Events" by={origin(events.madeBy)}>
          {events.list.length === 0 && <p className="text-quiet">No change is stated.</p>}
          <ul className="grid grid-cols-3 gap-1.5">
            {events.list.map(({ type, text }, place) => {
              const found = events.trace?.events.at(place);
              const edited = events.trace?.editedReport;
              const span = edited ? undefined : found?.span;
              return (
                <li key={place} className="grid">
                  <button
                    disabled={!span}
                    aria-pressed={span && isChosen(span)}
                    onClick={() => setChosen(span ? [span] : [])}
                    className="border-line enabled:hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent/15 grid content-start gap-0.5 rounded-md border px-2 py-1 text-left"
                  >
                    <span className="written flex items-start gap-2 [&>span]:mt-0.5">
                      <ChangeTypeTag type={type} /> {text}
                    </span>
                    {found && <span className="text-quiet text-xs">{factsOf(found)}</span>}
                    {found && edited && (
                      <span className="text-quiet written text-xs">
                        From the physicians’ edit: “
                        {edited[found.span.section].slice(found.span.start, found.span.end)}”
                      </span>
                    )}
                    <Flags flags={events.flags[place]} />
                  </button>
                </li>
              );
            })}
          </ul>
        </Card>
      )}
    </>
  );
}

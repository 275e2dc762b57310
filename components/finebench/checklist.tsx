import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import type { ReportSpan } from '@/lib/domain/benchmarks/delta/reading/statements';
import {
  afterJudgements,
  type Candidate,
  type CandidateScore,
  type FineReference,
  type PartCheck,
} from '@/lib/domain/benchmarks/finebench/candidate';
import type { UnitViewProps } from '../leaderboard/benchmark-view';
import { Tick } from '../ui/controls';
import { MarkedReport, type Mark } from './marked-report';
import { outcomeOf, OUTCOMES, type Outcome } from './outcomes';

interface Side {
  text: string | null;
  spans: ReportSpan[];
}

interface Line {
  check: PartCheck;
  isClaim: boolean;
  outcome: Outcome;
  reference: Side;
  candidate: Side;
}

function lineOf(check: PartCheck, isClaim: boolean): Line {
  const asked = { text: check.expected, spans: check.expectedSpans };
  const answered = { text: check.answer, spans: check.answerSpans };
  const [reference, candidate] = isClaim ? [answered, asked] : [asked, answered];
  return { check, isClaim, outcome: outcomeOf(check, isClaim), reference, candidate };
}

const CREDITS = [
  { value: 1, label: '1' },
  { value: 0.5, label: '½' },
  { value: 0, label: '0' },
];
const OVERRULED = /^Overruled/;

interface TableProps extends Pick<UnitViewProps, 'Overrule'> {
  title: string;
  lines: Line[];
  onPoint(part: string | null): void;
}

function Lines({ title, lines, Overrule, onPoint }: TableProps): ReactNode {
  if (lines.length === 0) return null;
  return (
    <table
      aria-label={title}
      className="w-full table-fixed text-left text-[0.8125rem] [&_:is(td,th)]:px-1.5 [&_:is(td,th)]:py-1"
    >
      <thead className="text-quiet text-xs [&_th]:font-medium">
        <tr>
          <th scope="col" className="w-22">
            Outcome
          </th>
          <th scope="col">{title}</th>
          <th scope="col" className="w-[19%]">
            Reference
          </th>
          <th scope="col" className="w-[19%]">
            Candidate
          </th>
          <th scope="col" className="w-30">
            Overrule
          </th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ check, outcome, reference, candidate }) => {
          const { word, Icon, text } = OUTCOMES[outcome];
          return (
            <tr
              key={check.part}
              data-outcome={outcome}
              className="border-line hover:bg-raised border-t"
              onPointerEnter={() => onPoint(check.part)}
              onPointerLeave={() => onPoint(null)}
              onFocus={() => onPoint(check.part)}
              onBlur={() => onPoint(null)}
            >
              <td>
                <span className={clsx('flex items-center gap-1 text-xs font-semibold', text)}>
                  <Icon aria-hidden className="size-3.5 shrink-0" /> {word}
                </span>
              </td>
              <th scope="row" className="written font-normal">
                {check.question}
                {(OVERRULED.test(check.reason) || /\d|name|unit/.test(check.reason)) && (
                  <span className="text-quiet text-xs"> {check.reason}</span>
                )}
              </th>
              {[reference, candidate].map(({ text: said }, column) => (
                <td key={column} className={clsx('written', said === null && 'text-quiet')}>
                  {said ?? 'not stated'}
                </td>
              ))}
              <td>
                <Overrule part={check.part} label={`Overrule: ${check.question}`} choices={CREDITS} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** A report as a checklist of facts, with each wrong, missing or invented one marked in the two texts. */
export function Checklist(props: UnitViewProps<FineReference, Candidate, CandidateScore>): ReactNode {
  const { reference, prediction, detail, judgements, Overrule } = props;
  const [showsRight, setShowsRight] = useState(true);
  const [pointed, setPointed] = useState<string | null>(null);
  const { answers, claims } = afterJudgements(detail, judgements);
  const lines = [
    ...answers.map((check) => lineOf(check, false)),
    ...claims.map((check) => lineOf(check, true)),
  ];
  const isNotable = ({ outcome, check }: Line): boolean =>
    outcome !== 'right' || OVERRULED.test(check.reason);
  const marksIn = (side: 'reference' | 'candidate'): Mark[] =>
    [
      ...lines.filter(({ check }) => check.part === pointed),
      ...lines.filter(({ outcome }) => outcome !== 'right'),
    ].flatMap((line) =>
      line[side].spans.map((span) => ({
        span,
        title: `${OUTCOMES[line.outcome].word}: ${line.check.question}`,
        className: clsx(OUTCOMES[line.outcome].mark, line.check.part === pointed && 'outline-ink outline'),
      })),
    );
  const texts = [
    ['Reference', reference.report, marksIn('reference')],
    ['Candidate', prediction?.report, marksIn('candidate')],
  ] as const;
  const right = answers.filter(({ credit }) => credit === 1).length;
  const table = { Overrule, onPoint: setPointed };
  return (
    <div className="grid items-start gap-x-6 gap-y-3 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <div className="grid gap-3">
        {answers.length === 0 ? (
          <p className="text-quiet">
            The reference has no finding to ask about, so this report counts only in precision.
          </p>
        ) : (
          <Tick
            label={`Show the facts that are right (${right} of ${answers.length})`}
            value={showsRight}
            onChange={setShowsRight}
          />
        )}
        <Lines
          title="The reference’s facts"
          lines={lines.filter((line) => !line.isClaim && (showsRight || isNotable(line)))}
          {...table}
        />
        <Lines
          title="Claims that cost precision"
          lines={lines.filter((line) => line.isClaim && isNotable(line))}
          {...table}
        />
      </div>
      <div className="sticky top-3 grid gap-3">
        {texts.map(
          ([title, report, marks]) =>
            report && (
              <section
                key={title}
                aria-label={`${title} report`}
                className="bg-page grid gap-1 rounded-md p-3"
              >
                <h4 className="text-xs font-semibold">{title}</h4>
                <MarkedReport report={report} marks={marks} />
              </section>
            ),
        )}
      </div>
    </div>
  );
}

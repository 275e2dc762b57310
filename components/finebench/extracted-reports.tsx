import { keepPreviousData } from '@tanstack/react-query';
import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { fineBenchApi, REPORTS_A_PAGE, type ExtractedReport } from '@/lib/contracts/finebench';
import { keysOf } from '@/lib/domain/benchmarks/finebench/frequencies';
import { withoutRepeats, type Observation } from '@/lib/domain/benchmarks/finebench/observation';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { describeEngine } from '@/lib/domain/text-provenance';
import { useStudy } from '../studies/study-layout';
import { CARD_CLASS, Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Pager } from '../ui/pager';
import { MarkedReport, type Mark } from './marked-report';

const marksOf = ({ finding, span, facts }: Observation): Mark[] => [
  ...(span ? [{ span, title: finding, className: 'bg-accent/30 font-semibold' }] : []),
  ...facts.flatMap((fact) =>
    fact.span
      ? { span: fact.span, title: `${finding}, ${fact.attribute}: ${fact.value}`, className: 'bg-good/20' }
      : [],
  ),
];

const caseText = ({ caseNumber, timepoint }: ExtractedReport): string =>
  `Case ${caseNumber}, ${TIMEPOINT_LABELS[timepoint].toLowerCase()}`;

function ReportCard({ extracted }: { extracted: ExtractedReport }): ReactNode {
  const present = extracted.observations.filter(({ isPresent }) => isPresent);
  return (
    <article
      aria-label={caseText(extracted)}
      className={clsx(CARD_CLASS, 'grid items-start gap-x-6 gap-y-2 lg:grid-cols-2')}
    >
      <h3 className="flex items-center gap-2 font-semibold lg:col-span-2">
        {caseText(extracted)} <Badge>{describeEngine(extracted.provenance)}</Badge>
      </h3>
      <MarkedReport report={extracted.report} marks={present.flatMap(marksOf)} />
      {present.length === 0 && <p className="text-quiet text-[0.8125rem]">No finding is stated.</p>}
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-[0.8125rem] empty:hidden">
        {withoutRepeats(present).map(({ finding, isHedged, facts }, at) => (
          <div key={at} className="contents">
            <dt className="written font-medium">
              {finding} {isHedged && <Badge>hedged</Badge>}
            </dt>
            <dd className="written flex flex-wrap gap-x-3">
              {[...new Map(facts.map((fact) => [`${fact.attribute} ${fact.value}`, fact]))].map(
                ([key, { attribute, value }]) => (
                  <span key={key}>
                    <span className="text-quiet">{attribute}</span> {value}
                  </span>
                ),
              )}
            </dd>
          </div>
        ))}
      </dl>
    </article>
  );
}

/** Only the sentences that state what the keys name. */
function Example({ extracted, keys }: { extracted: ExtractedReport; keys: string[] }): ReactNode {
  const isWanted = (observation: Observation): boolean =>
    keysOf([observation]).some((key) => keys.includes(key));
  const found = extracted.observations.find(isWanted);
  if (!found?.context) return null;
  const { section, start, end } = found.context;
  const facts = found.facts.filter((fact) => isWanted({ ...found, facts: [fact] }));
  const marks = marksOf({ ...found, facts })
    .filter(({ span }) => span.section === section && span.start >= start && span.end <= end)
    .map((mark) => ({
      ...mark,
      span: { section, start: mark.span.start - start, end: mark.span.end - start },
    }));
  const report = { findings: '', impression: '', [section]: extracted.report[section].slice(start, end) };
  return (
    <li className="grid grid-cols-[9rem_minmax(0,1fr)] items-baseline gap-3">
      <span className="text-quiet text-xs">{caseText(extracted)}</span>
      <MarkedReport report={report} marks={marks} />
    </li>
  );
}

/** An address has room for only so many. */
const MOST_KEYS = 20;

/** Each report with its facts; or, given some frequencies' keys, the sentences that state them. */
export function ExtractedReports({ keys: all }: { keys?: string[] }): ReactNode {
  const [page, setPage] = useState(1);
  const keys = all?.slice(0, MOST_KEYS);
  const query = useApi(
    fineBenchApi.reports,
    { studyId: useStudy().id, keys: keys?.join('\n'), page },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={query}>
      {({ reports, total }) => (
        <>
          {total === 0 && <Empty>No report has been read yet. Extract the facts first.</Empty>}
          {keys ? (
            <ul aria-label="Examples" className="grid gap-1.5">
              {reports.map((extracted) => (
                <Example key={caseText(extracted)} extracted={extracted} keys={keys} />
              ))}
            </ul>
          ) : (
            reports.map((extracted) => <ReportCard key={caseText(extracted)} extracted={extracted} />)
          )}
          <Pager page={page} total={total} perPage={REPORTS_A_PAGE} onPage={setPage} />
        </>
      )}
    </Loaded>
  );
}

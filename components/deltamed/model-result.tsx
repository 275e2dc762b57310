import type { ReactNode } from 'react';
import type { DeltaMedRun } from '@/lib/contracts/deltamed';
import { coverageSentences } from '@/lib/domain/deltamed/draft-report';
import { Notice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { ModelEvents, type EventActions } from './model-events';
import { NotAssessableNotice, type PlaceActions } from './not-assessable';
import { ranOn } from './run-progress';

export function ModelResult({
  result,
  onShowPlace,
  ...actions
}: EventActions & PlaceActions & { result: DeltaMedRun }): ReactNode {
  const { events, notAssessable } = result;
  const isPartial = notAssessable !== null && coverageSentences(notAssessable).length > 0;
  return (
    <>
      <p className="text-quiet text-xs">Ran in this browser on {ranOn(result)}.</p>
      {result.outOfScope ? (
        <Notice tone="warn">{result.outOfScope}</Notice>
      ) : (
        <>
          {isPartial && <NotAssessableNotice {...notAssessable} onShowPlace={onShowPlace} />}
          {events.length === 0 ? (
            <p>{isPartial ? 'In the rest, the' : 'The'} model found none of the lesions that it looks for.</p>
          ) : (
            <ModelEvents events={events} {...actions} />
          )}
          <section aria-label="Draft report" className="bg-raised rounded-md px-3 py-2">
            <h3 className="mb-1 text-xs font-semibold">Draft report, written by the model</h3>
            <ReportText report={result.report} />
          </section>
        </>
      )}
    </>
  );
}

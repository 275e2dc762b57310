'use client';

import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { spatialApi, type SpatialOverview } from '@/lib/contracts/spatialvqa';
import { SPATIAL_CATEGORIES } from '@/lib/domain/benchmarks/spatialvqa/question';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { buttonClass } from '../ui/button';
import { Tick } from '../ui/controls';
import { CARD_CLASS, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { count } from '../ui/wording';

const figure = (n: number): string => n.toLocaleString('en');

function Step(props: { title: string; links: [string, string][]; children: ReactNode }): ReactNode {
  const study = useStudy();
  return (
    <section aria-label={props.title} className={`${CARD_CLASS} grid content-start gap-3`}>
      <h3 className="font-semibold">{props.title}</h3>
      {props.children}
      <div className="flex flex-wrap gap-2">
        {props.links.map(([page, words]) => (
          <Link key={page} href={`/studies/${study.id}/${page}`} className={buttonClass()}>
            {words}
          </Link>
        ))}
      </div>
    </section>
  );
}

function Steps({ overview }: { overview: SpatialOverview }): ReactNode {
  const {
    reportsWithoutQuestions: waiting,
    questions,
    validated,
    failedAndOpen,
    curated,
    rejected,
  } = overview;
  const [again, setAgain] = useState(false);
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <TextJobPanel
        task="spatialvqa-generate"
        title="1. Generate"
        action="Generate questions"
        unit="report"
        disabled={waiting === 0}
      >
        <p className="text-quiet">
          Up to ten questions a report, on where its findings are. Each keeps the sentence that answers it.
        </p>
        <p>
          {waiting + questions === 0
            ? 'Import cases with their reports, or a question file, first.'
            : `${count(questions, 'question')}. ${count(waiting, 'report')} without any.`}
        </p>
      </TextJobPanel>
      <TextJobPanel
        task="spatialvqa-validate"
        title="2. Validate"
        action="Validate questions"
        unit="question"
        options={{ again }}
        disabled={questions === 0}
      >
        <p className="text-quiet">
          A second pass, best by another engine: is each question spatial, and does the report support its
          answer?
        </p>
        <p>
          {figure(validated)} of {figure(questions)} validated. Not spatial: {figure(overview.notSpatial)}.
          Not supported: {figure(overview.notRelevant)}.
        </p>
        {validated > 0 && (
          <Tick label="Also those that have been validated" value={again} onChange={setAgain} />
        )}
      </TextJobPanel>
      <Step
        title="3. Curate and audit"
        links={[
          failedAndOpen > 0
            ? [
                'questions#kind=spatialvqa&flag=failedValidation&status=open',
                `Review ${figure(failedAndOpen)} that failed validation`,
              ]
            : ['questions#kind=spatialvqa', 'Questions'],
          ['protocol', 'Draw an audit'],
          ['results', 'Agreement'],
        ]}
      >
        <p className="text-quiet">
          The protocol’s “SpatialVQA audit” draws cases from a seed and gives each to two annotators. Results
          reports how far they agree.
        </p>
        <p>
          {figure(curated)} of {figure(questions)} decided, of which {figure(rejected)} rejected.
        </p>
      </Step>
      <Step
        title="4. Release and score"
        links={[
          ['releases', 'Releases'],
          ['leaderboard?benchmark=spatialvqa', 'Leaderboard'],
        ]}
      >
        <p className="text-quiet">
          A release freezes the questions and exports them in the authors’ formats. Predictions are scored
          against it, by a jury and by text metrics.
        </p>
      </Step>
      {questions > 0 && (
        <Table head={['Category', 'Questions, less those rejected']}>
          {SPATIAL_CATEGORIES.map((name) => (
            <tr key={name}>
              <th scope="row" className="font-normal">
                {name}
              </th>
              <td className="tabular-nums">
                {figure(overview.categories.find((each) => each.name === name)?.questions ?? 0)}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}

export function SpatialPage(): ReactNode {
  const query = useApi(spatialApi.overview, { studyId: useStudy().id });
  return <Loaded query={query}>{(overview) => <Steps overview={overview} />}</Loaded>;
}

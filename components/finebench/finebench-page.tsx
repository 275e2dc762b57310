'use client';

import Link from 'next/link';
import { Tabs } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { FINEBENCH_TASKS, fineBenchApi, type FineBenchOverview } from '@/lib/contracts/finebench';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Tick } from '../ui/controls';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { CorpusExport } from './corpus-export';
import { ExtractedReports } from './extracted-reports';
import { SchemaEditor } from './schema-editor';

function Steps({
  overview: { reports, extracted, built, questions },
}: {
  overview: FineBenchOverview;
}): ReactNode {
  const [again, setAgain] = useState(false);
  const study = `/studies/${useStudy().id}`;
  const link = (page: string, words: string): ReactNode => (
    <Link href={`${study}/${page}`} className="text-accent underline">
      {words}
    </Link>
  );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <TextJobPanel
        task={FINEBENCH_TASKS.facts}
        title="1. Extract facts"
        action="Extract"
        unit="report"
        options={{ again }}
        disabled={reports === 0 || (extracted >= reports && !again)}
      >
        <p className="text-quiet">
          {reports === 0 ? (
            <>
              The study has no report yet. {link('import', 'Import')} a table of reports; scans are optional.
            </>
          ) : (
            `Findings and their attributes have been read from ${extracted.toLocaleString('en')} of ${count(reports, 'report')}.`
          )}
        </p>
        {extracted > 0 && (
          <Tick
            label="Also read again what another engine or lexicon read"
            value={again}
            onChange={setAgain}
          />
        )}
      </TextJobPanel>
      <TextJobPanel
        task={FINEBENCH_TASKS.questions}
        title="2. Build questions"
        action="Build"
        unit="report"
        disabled={built === extracted}
      >
        <p className="text-quiet">
          {built < extracted && `${count(extracted - built, 'report')} to build with the schema below. `}
          {built < extracted && questions > 0 && 'Questions that stay the same keep their curation. '}
          {questions > 0 ? (
            <>
              The study has {link('questions', count(questions, 'question'))}. Assign their curation under{' '}
              {link('protocol', 'Protocol')}, {link('releases', 'release')} them, then score models on the{' '}
              {link('leaderboard', 'leaderboard')}.
            </>
          ) : (
            extracted === 0 &&
            'Each finding gets a question of existence, and one for each attribute of the schema that its report states.'
          )}
        </p>
      </TextJobPanel>
    </div>
  );
}

export function FineBenchPage(): ReactNode {
  const { id: studyId, roles } = useStudy();
  const isPi = roles.includes('pi');
  const query = useApi(fineBenchApi.overview, { studyId });
  const counted = useApi(fineBenchApi.frequencies, { studyId }, { refetchOnWindowFocus: false });
  return (
    <Loaded query={query}>
      {(overview) => {
        const views = {
          Schema: (
            <Loaded query={counted}>
              {({ frequencies }) => <SchemaEditor overview={overview} frequencies={frequencies} />}
            </Loaded>
          ),
          'Facts by report': <ExtractedReports />,
          ...(isPi && { 'Training corpus': <CorpusExport splits={overview.splits} /> }),
        };
        return (
          <>
            {isPi ? (
              <Steps overview={overview} />
            ) : (
              overview.built < overview.extracted && (
                <Notice>The questions follow this schema once a PI has built them again.</Notice>
              )
            )}
            <Tabs.Root defaultValue="0" className="grid gap-3">
              <Tabs.List aria-label="FineBench" className="flex gap-1">
                {Object.keys(views).map((name, at) => (
                  <Tabs.Trigger
                    key={name}
                    value={String(at)}
                    className="text-quiet hover:text-ink data-[state=active]:bg-raised data-[state=active]:text-ink rounded-md px-3 py-1.5 font-medium"
                  >
                    {name}
                  </Tabs.Trigger>
                ))}
              </Tabs.List>
              {Object.entries(views).map(([name, view], at) => (
                <Tabs.Content key={name} value={String(at)} className="grid gap-3 empty:hidden">
                  {view}
                </Tabs.Content>
              ))}
            </Tabs.Root>
          </>
        );
      }}
    </Loaded>
  );
}

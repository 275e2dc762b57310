'use client';

import { keepPreviousData } from '@tanstack/react-query';
import clsx from 'clsx';
import { Download } from 'lucide-react';
import Link from 'next/link';
import { Tabs } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { resultsApi, type Results } from '@/lib/contracts/results';
import { SECTION_NAMES, type Section } from '@/lib/domain/results/sections';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { Tick } from '../ui/controls';
import { Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { Filters } from './filters';
import { Plan } from './plan';
import { Publish } from './publish';
import { SectionTables } from './section-tables';
import { useAddress } from './use-address';

const REFRESH_MS = 10_000;

const TABS: Record<Section | 'plan' | 'publish', string> = {
  overview: 'Overview',
  agreement: 'Agreement',
  events: 'Change events',
  quality: 'Quality',
  deltamed: 'DeltaMed',
  metrics: 'Metrics',
  plan: 'Plan',
  publish: 'Publish',
};

function NothingToRead(): ReactNode {
  const { id: studyId, cases, isDemo } = useStudy();
  const [page, advice] = cases === 0 ? ['import', 'Import a pair of scans'] : ['people', 'Invite physicians'];
  return (
    <Empty>
      There is nothing to read yet.
      {!isDemo && (
        <Link href={`/studies/${studyId}/${page}`} className={buttonClass('primary')}>
          {advice}
        </Link>
      )}
    </Empty>
  );
}

/** A section's tables, or without a section the publication. */
function Shown({
  section,
  results,
  isStale,
}: {
  section?: Section;
  results: Results;
  isStale: boolean;
}): ReactNode {
  if (results.blinded) {
    return (
      <>
        <Notice tone="warn">
          You also read in this study, so you see only its progress until you have submitted all your own
          reads. Opening the results then makes your reads final.
        </Notice>
        <SectionTables section="overview" results={results} />
      </>
    );
  }
  if (results.choices.readers.length === 0) return <NothingToRead />;
  return (
    <>
      <Filters choices={results.choices} />
      {results.notices.length > 0 && <Notice tone="warn">{results.notices.join(' ')}</Notice>}
      <div
        aria-busy={isStale}
        className={clsx('grid grid-cols-1 gap-6 transition-opacity', isStale && 'opacity-50')}
      >
        {section ? <SectionTables section={section} results={results} /> : <Publish />}
      </div>
    </>
  );
}

export function ResultsPage(): ReactNode {
  const { id: studyId } = useStudy();
  const { values, query, change } = useAddress();
  const tab = Object.keys(TABS).find((name) => name === values.section) ?? 'overview';
  const section = SECTION_NAMES.find((name) => name === tab);
  const [isLive, setLive] = useState(true);
  // Planning needs no results, and asking for them would unblind a PI who means to read.
  const results = useApi(
    resultsApi.results,
    { studyId, section: section ?? 'overview', ...query },
    { enabled: tab !== 'plan', refetchInterval: isLive && REFRESH_MS, placeholderData: keepPreviousData },
  );
  return (
    <Tabs.Root
      value={tab}
      activationMode="manual"
      className="grid grid-cols-1 gap-4"
      onValueChange={(name) => change({ section: name })}
    >
      <div className="flex flex-wrap items-center justify-between gap-3 print:hidden">
        <Tabs.List aria-label="Parts of the results" className="flex flex-wrap gap-1">
          {Object.entries(TABS).map(([name, label]) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className={clsx(
                buttonClass('quiet'),
                'aria-selected:bg-accent/20 aria-selected:text-accent aria-selected:inset-ring-accent/70 aria-selected:inset-ring',
              )}
            >
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Boolean(results.data?.choices.readers.length) && (
          <div className="flex items-center gap-4">
            <Tick label="Keep up to date" value={isLive} onChange={setLive} />
            <a href={requestFor(resultsApi.exportCsv, { studyId }).url} download className={buttonClass()}>
              <Download aria-hidden /> Export CSV
            </a>
          </div>
        )}
      </div>
      <Tabs.Content value={tab} tabIndex={-1} className="grid grid-cols-1 gap-4 outline-none">
        {results.isRefetchError && tab !== 'plan' && (
          <Notice tone="warn">
            These figures are from {new Date(results.dataUpdatedAt).toLocaleTimeString()}.{' '}
            {results.error.message}
          </Notice>
        )}
        {tab === 'plan' ? (
          <Plan />
        ) : (
          <Loaded query={results}>
            {(data) => <Shown section={section} results={data} isStale={results.isPlaceholderData} />}
          </Loaded>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}

'use client';

import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { tumorApi } from '@/lib/contracts/tumorvqa';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Coverage } from './coverage';
import { DerivePanel, StalePanel } from './derive-panel';
import { ExportPanel } from './export-panel';
import { ImportPanel } from './import-panel';
import { QuestionBrowser, type Browsing } from './question-browser';
import { ThresholdTable } from './threshold-table';

const VIEWS = { build: 'Build', questions: 'Questions and answers', thresholds: 'Thresholds' };

export function TumorPage(): ReactNode {
  const { id: studyId } = useStudy();
  const query = useApi(tumorApi.overview, { studyId });
  const [view, setView] = useState<keyof typeof VIEWS>('build');
  const [browsing, setBrowsing] = useState<Browsing>({ show: 'all', from: 0 });
  function browse(filter: Omit<Browsing, 'from'>): void {
    setBrowsing({ ...filter, from: 0 });
    setView('questions');
  }
  const views = (Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
    <Button key={name} small tone="quiet" aria-pressed={name === view} onClick={() => setView(name)}>
      {VIEWS[name]}
    </Button>
  ));
  return (
    <Section title="DeepTumorVQA" action={<div className="flex gap-1">{views}</div>}>
      <Loaded query={query}>
        {(overview) => (
          <>
            <StalePanel overview={overview} onShow={() => browse({ show: 'stale' })} />
            {/* Hidden and not removed, so that an import goes on and an unsaved threshold stays. */}
            <div hidden={view !== 'build'} className="grid gap-4">
              <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
                <DerivePanel overview={overview} />
                <div className="grid gap-4">
                  <ImportPanel onFlagged={() => browse({ show: 'flagged' })} />
                  {overview.subtypes.length > 0 && <ExportPanel />}
                </div>
              </div>
              <Coverage subtypes={overview.subtypes} onBrowse={browse} />
            </div>
            {view === 'questions' && (
              <QuestionBrowser subtypes={overview.subtypes} browsing={browsing} onChange={setBrowsing} />
            )}
            <div hidden={view !== 'thresholds'}>
              <ThresholdTable saved={overview.thresholds} />
            </div>
          </>
        )}
      </Loaded>
    </Section>
  );
}

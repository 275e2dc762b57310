'use client';

import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { deltaApi, type DeltaProgress } from '@/lib/contracts/delta';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import { CaseBrowser } from './case-browser';
import { CrossCheckPanel } from './cross-check-panel';

function Discard({ kind, drafts }: { kind: 'report' | 'events'; drafts: number }): ReactNode {
  const studyId = useStudy().id;
  const [isAsking, setAsking] = useState(false);
  const discard = useAction(deltaApi.discard, () => setAsking(false));
  if (drafts === 0) return null;
  const what = count(drafts, kind === 'report' ? 'draft report' : 'draft list');
  return (
    <>
      <button className="text-accent hover:underline" onClick={() => setAsking(true)}>
        Discard {what}
      </button>
      <Dialog title={`Discard ${what}?`} open={isAsking} onClose={() => setAsking(false)}>
        <p>
          You can then make them again, with another engine or a newer lexicon, and cross-check those cases
          anew.
          {kind === 'report' && ' The events that were extracted from them go too.'} What was imported stays,
          and so does whatever a physician has opened or a frozen protocol has sampled.
        </p>
        <ErrorNotice error={discard.error} />
        <Button tone="primary" disabled={discard.isPending} onClick={() => discard.mutate({ studyId, kind })}>
          Discard
        </Button>
      </Dialog>
    </>
  );
}

function Steps({ progress }: { progress: DeltaProgress }): ReactNode {
  const { cases, withReport, withEvents, awaitReport, awaitEvents, drafts } = progress;
  const unpaired = cases - withReport - awaitReport;
  return (
    <div className="grid grid-cols-2 gap-4">
      <TextJobPanel
        task="delta-synthesis"
        title="1. Difference reports"
        action="Write"
        unit="case"
        disabled={awaitReport === 0}
      >
        <p className="text-quiet">
          {withReport.toLocaleString('en')} of {count(cases, 'case')} have one.
          {awaitReport > 0 &&
            ` ${awaitReport.toLocaleString('en')} can be written from their two source reports.`}
          {unpaired > 0 && ` Without two source reports: ${unpaired.toLocaleString('en')}.`}{' '}
          <Discard kind="report" drafts={drafts.report} />
        </p>
      </TextJobPanel>
      <TextJobPanel
        task="delta-events"
        title="2. Change events"
        action="Extract"
        unit="case"
        disabled={awaitEvents === 0}
      >
        <p className="text-quiet">
          {withEvents.toLocaleString('en')} of {count(cases, 'case')} have a list.
          {awaitEvents > 0 &&
            ` ${awaitEvents.toLocaleString('en')} can be extracted from their difference reports.`}{' '}
          <Discard kind="events" drafts={drafts.events} />
        </p>
      </TextJobPanel>
    </div>
  );
}

export function DeltaPage(): ReactNode {
  const studyId = useStudy().id;
  const link = (page: string, text: string): ReactNode => (
    <Link href={`/studies/${studyId}/${page}`} className="text-accent hover:underline">
      {text}
    </Link>
  );
  return (
    <Loaded query={useApi(deltaApi.progress, { studyId })}>
      {(progress) =>
        progress.cases === 0 ? (
          <Empty>
            <p>
              There are no cases yet. {link('import', 'Import')} two reports for each patient, with or without
              scans.
            </p>
          </Empty>
        ) : (
          <>
            <Section title="Build the reference">
              <p className="text-quiet">
                An engine fills in only what a case lacks. Physicians then rate and edit it under your{' '}
                {link('protocol', 'protocol')}, and a {link('releases', 'release')} freezes the result.
              </p>
              <Steps progress={progress} />
            </Section>
            <CaseBrowser />
            <CrossCheckPanel progress={progress} />
          </>
        )
      }
    </Loaded>
  );
}

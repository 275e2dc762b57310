'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { setupApi, type ProtocolOverview, type Version } from '@/lib/contracts/setup';
import { TEMPLATE_NAMES, type TemplateName } from '@/lib/domain/study/design';
import { setupFrom, TEMPLATES } from '@/lib/domain/study/templates';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { count, moment } from '../ui/wording';
import { DraftEditor } from './draft-editor';
import { PreviewForm } from './preview-form';
import { VersionSummary } from './version-summary';

const newSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

function Templates(): ReactNode {
  const study = useStudy();
  const start = useAction(setupApi.saveDraft);
  const choose = (name: TemplateName): void =>
    start.mutate({ studyId: study.id, draft: setupFrom(name, newSeed(), study.cases) });
  return (
    <div className="grid grid-cols-3 gap-3">
      {TEMPLATE_NAMES.map((name) => (
        <button
          key={name}
          disabled={start.isPending}
          className={`${CARD_CLASS} hover:border-accent grid content-start gap-1 text-left`}
          onClick={() => choose(name)}
        >
          <span className="font-semibold">{TEMPLATES[name].title}</span>
          <span className="text-quiet">{TEMPLATES[name].summary}</span>
        </button>
      ))}
      <ErrorNotice error={start.error} />
    </div>
  );
}

const titleOf = ({ version, design }: Version): string =>
  `Version ${version}: ${design ? TEMPLATES[design.template].title : 'before the set-up'}`;
const historyOf = ({ design, createdAt, reads }: Version): string =>
  `${design ? 'Frozen' : 'From'} ${moment(createdAt)} · ${count(reads, 'read')} begun`;

function InForce({ versions: [newest], goldCases, withdrawnSinceFreeze }: ProtocolOverview): ReactNode {
  const study = useStudy();
  const revise = useAction(setupApi.saveDraft);
  const { protocol, design, flow } = newest;
  if (!design || !flow) {
    return (
      <Section title="Set up the study">
        <p className="text-quiet max-w-3xl">
          For now, every reader gets every case. Choose a template to draw a sample, share the cases out and
          hide checks among them. Nothing changes for readers until you freeze it.
        </p>
        <Templates />
      </Section>
    );
  }
  const later = study.cases + withdrawnSinceFreeze - flow.cases;
  const actions = (
    <div className="flex gap-2">
      <Link href={`/studies/${study.id}/schedule`} className={buttonClass()}>
        See the schedule
      </Link>
      <Button
        disabled={revise.isPending}
        onClick={() => revise.mutate({ studyId: study.id, draft: { protocol, design } })}
      >
        Draft a new version
      </Button>
    </div>
  );
  return (
    <Section title={titleOf(newest)} action={actions}>
      <ErrorNotice error={revise.error} />
      {later > 0 && (
        <Notice tone="warn">
          The sample does not cover the {count(later, 'case')} that came after the freeze. A new version can.
        </Notice>
      )}
      {withdrawnSinceFreeze > 0 && (
        <Notice>
          The counts below are those of the freeze. Withdrawn since, with their patient:{' '}
          {count(withdrawnSinceFreeze, 'case')}.
        </Notice>
      )}
      {goldCases.some(({ isInUse }) => !isInUse) && (
        <Notice tone="warn">
          A calibration or gold case is not in this version. It takes a new one to put it to use.
        </Notice>
      )}
      <div className={`${CARD_CLASS} grid gap-3`}>
        <p className="text-quiet text-xs">{historyOf(newest)}</p>
        <VersionSummary {...newest} />
        <div className="w-80">
          <PreviewForm role={design.role} />
        </div>
      </div>
      <details>
        <summary className="text-quiet mb-3">Draft a new version from another template</summary>
        <Templates />
      </details>
    </Section>
  );
}

function OtherVersions({ versions }: { versions: Version[] }): ReactNode {
  const used = versions.filter(({ design, reads }) => design !== null || reads > 0);
  if (used.length === 0) return null;
  return (
    <Section title="Other versions">
      {used.map((version) => (
        <details key={version.version} className={CARD_CLASS}>
          <summary className="in-open:mb-3">
            {titleOf(version)} <span className="text-quiet ml-2 text-xs">{historyOf(version)}</span>
          </summary>
          <VersionSummary {...version} />
        </details>
      ))}
    </Section>
  );
}

export function ProtocolPage(): ReactNode {
  // Never from memory, since the editor starts from the draft that it is given.
  const query = useApi(setupApi.overview, { studyId: useStudy().id }, { gcTime: 0 });
  return (
    <Loaded query={query}>
      {(overview) => (
        <>
          {overview.draft ? (
            <DraftEditor overview={overview} stored={overview.draft} />
          ) : (
            <InForce {...overview} />
          )}
          <OtherVersions versions={overview.versions.slice(overview.draft ? 0 : 1)} />
        </>
      )}
    </Loaded>
  );
}

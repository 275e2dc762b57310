'use client';

import clsx from 'clsx';
import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { useParams, useRouter } from 'next/navigation';
import { useRef, useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { adjudicationApi, type AdjudicatedCase, type Dispute } from '@/lib/contracts/adjudication';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { FLAG_REASON_LABELS } from '@/lib/domain/study/design';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { useUser } from '../account/signed-in';
import { KeyHelp } from '../review/key-help';
import { Button, buttonClass } from '../ui/button';
import { Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { Room, RoomHeader } from '../ui/room';
import type { CaseViewerHandle } from '../viewer/case-viewer';
import { useKeys } from '../viewer/use-keys';
import { DisputePanel } from './dispute-panel';
import { ReadsOnImages } from './reads-on-images';

const STATES: Record<Dispute['state'], { word: string; colour: string }> = {
  disputed: { word: 'in dispute', colour: 'text-warn' },
  escalated: { word: 'escalated', colour: 'text-warn' },
  decided: { word: 'decided', colour: 'text-good' },
  agreed: { word: 'agreed', colour: 'text-quiet' },
};

const KEYS: [string, string][] = [
  ['[ ]', 'Previous and next item'],
  ['Ctrl+Enter', 'Save the decision'],
  ['.', 'Next case'],
  ['N', 'Next lesion that a reader marked'],
];

const keyOf = ({ itemId, role }: Dispute): string => itemId + role;
const isOpen = ({ state }: Dispute): boolean => state === 'disputed' || state === 'escalated';

function nameOf(dispute: Dispute, all: Dispute[]): string {
  const { kind } = dispute.content;
  const ids = [...new Set(all.filter(({ content }) => content.kind === kind).map(({ itemId }) => itemId))];
  const name =
    ids.length > 1 ? `${ITEM_KIND_LABELS[kind]} ${ids.indexOf(dispute.itemId) + 1}` : ITEM_KIND_LABELS[kind];
  return dispute.role === 'annotator' ? `${name} wording` : name;
}

function AdjudicationRoom({
  studyId,
  caseId,
  adjudicated,
}: {
  studyId: string;
  caseId: string;
  adjudicated: AdjudicatedCase;
}): ReactNode {
  const { caseNumber, items, flags, nextCaseId } = adjudicated;
  const router = useRouter();
  const viewer = useRef<CaseViewerHandle>(null);
  const images = useApi(caseImagesApi.ofCase, { studyId, caseId }, { refetchOnWindowFocus: false });
  const [chosen, choose] = useState<string | null>(null);
  const [showsAgreed, setShowsAgreed] = useState(() => items.every(({ state }) => state === 'agreed'));
  const listed = items.filter(({ state }) => showsAgreed || state !== 'agreed');
  const current = listed.find((item) => keyOf(item) === chosen) ?? listed.find(isOpen) ?? listed.at(0);
  const queueHref = `/studies/${studyId}/adjudication`;
  const nextHref = nextCaseId ? `/adjudicate/${studyId}/${nextCaseId}` : queueHref;
  const step = (by: number): void =>
    current && choose(keyOf(listed[(listed.indexOf(current) + by + listed.length) % listed.length]));
  useKeys({ '[': () => step(-1), ']': () => step(1), '.': () => router.push(nextHref) });
  const agreed = items.filter(({ state }) => state === 'agreed').length;
  return (
    <Room taskWidth="clamp(30rem, 36vw, 44rem)">
      <RoomHeader>
        <Link href={queueHref} className={buttonClass('quiet', true)}>
          <ArrowLeft aria-hidden /> Adjudication
        </Link>
        <h1 className="font-semibold">Case {caseNumber}</h1>
        {images.data?.synthetic && <Badge warn>Synthetic data</Badge>}
        <span className="flex-1" />
        <KeyHelp task={KEYS} />
        <span className="text-quiet max-w-40 truncate text-xs">{useUser().name}</span>
        <Link href={nextHref} className={buttonClass(items.some(isOpen) ? 'plain' : 'primary', true)}>
          {nextCaseId ? 'Next case' : 'Back to the queue'}
        </Link>
      </RoomHeader>
      <Loaded query={images}>
        {(shown) => <ReadsOnImages images={shown} reads={current?.reads} ref={viewer} />}
      </Loaded>
      <section aria-label="Reads" className="border-line bg-panel flex min-h-0 flex-col border-l">
        <nav
          aria-label="Items"
          className="border-line flex max-h-28 shrink-0 flex-wrap gap-1 overflow-y-auto border-b p-2"
        >
          {listed.map((item) => (
            <Button
              small
              key={keyOf(item)}
              aria-pressed={item === current}
              onClick={() => choose(keyOf(item))}
            >
              {nameOf(item, items)}{' '}
              <span className={clsx(STATES[item.state].colour)}>{STATES[item.state].word}</span>
            </Button>
          ))}
          {!showsAgreed && agreed > 0 && (
            <Button small tone="quiet" onClick={() => setShowsAgreed(true)}>
              Show {agreed} agreed
            </Button>
          )}
        </nav>
        {flags.map(({ label, reason, note }) => (
          <div key={label} className="px-3 pt-3">
            <Notice tone="warn">
              {label} flagged this case: {FLAG_REASON_LABELS[reason]}
              {note && `. ${note}`}
            </Notice>
          </div>
        ))}
        {current ? (
          <DisputePanel
            key={keyOf(current)}
            studyId={studyId}
            caseId={caseId}
            dispute={current}
            intervalDays={images.data?.intervalDays ?? null}
            onShow={(lesion) => viewer.current?.show(lesion)}
            onDecided={() => choose(keyOf(items.find((item) => item !== current && isOpen(item)) ?? current))}
          />
        ) : (
          <div className="p-3">
            <Empty>The reads of this case are not all in yet.</Empty>
          </div>
        )}
      </section>
    </Room>
  );
}

export function AdjudicationPage(): ReactNode {
  const { studyId, caseId } = useParams<{ studyId: string; caseId: string }>();
  // Never from memory, and not behind the adjudicator's back: a decision answers to the reads that are on screen.
  const query = useApi(adjudicationApi.case, { studyId, caseId }, { gcTime: 0, refetchOnWindowFocus: false });
  return (
    <Loaded query={query}>
      {(adjudicated) => (
        <AdjudicationRoom key={caseId} studyId={studyId} caseId={caseId} adjudicated={adjudicated} />
      )}
    </Loaded>
  );
}

'use client';

import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import { useParams } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { useRegistration } from '@/lib/client/use-registration';
import { caseImagesApi, type CaseImages } from '@/lib/contracts/case-images';
import { masksApi, type MeasuredSet } from '@/lib/contracts/masks';
import { add, scale } from '@/lib/domain/imaging/vector';
import { TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import { MASK_KIND_LABELS } from '@/lib/domain/masks/mask-set';
import type { Region } from '@/lib/domain/masks/measurements';
import type { Viewer } from '@/lib/viewer/viewer';
import { KeyHelp } from '../review/key-help';
import { buttonClass } from '../ui/button';
import { Choices } from '../ui/choices';
import { Empty } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { Room, RoomHeader } from '../ui/room';
import { Images } from '../viewer/images';
import { useControls, useViewer } from '../viewer/use-viewer';
import { SetPanel } from './set-panel';

const KEYS: [string, string][] = [
  ['J', 'Reference masks, predicted masks, none'],
  ['Y, Shift+Y', 'Brush, eraser'],
  ['[ ]', 'Smaller and larger brush'],
  ['Ctrl+Z, Ctrl+Shift+Z', 'Undo and redo a stroke'],
  ['Esc', 'Put the tool down'],
];

interface InCase {
  studyId: string;
  caseId: string;
}

function Measured({
  input,
  viewer,
  sets,
}: {
  input: InCase;
  viewer: Viewer;
  sets: MeasuredSet[];
}): ReactNode {
  const firstKind = sets[0].kind;
  useEffect(() => viewer.controls.set({ maskKind: firstKind }), [viewer, firstKind]);
  const { maskKind, scans } = useControls(viewer);
  const kind = maskKind ?? firstKind;
  const nameOf = (each: MeasuredSet): string =>
    scans.baseline && scans.followup
      ? `${TIMEPOINT_LABELS[each.timepoint]}, ${each.kind}`
      : MASK_KIND_LABELS[each.kind];
  const [chosen, setChosen] = useState<Timepoint>('followup');
  const ofKind = sets.filter((set) => set.kind === kind);
  const set = ofKind.find(({ timepoint }) => timepoint === chosen) ?? ofKind.at(0) ?? sets[0];
  const matching = useApi(masksApi.matches, { ...input, kind }, { enabled: ofKind.length === 2 });
  // Lesions are numbered anew in each version, so old matches must not be shown beside them.
  const matches = matching.isFetching ? undefined : matching.data?.matches;
  function show({ axialDiameter: { endsMm } }: Region): void {
    viewer.chooseScan(set.timepoint, undefined);
    viewer.setDisplay({ side: set.timepoint });
    viewer.markSpot(set.timepoint, scale(add(...endsMm), 0.5));
  }
  return (
    <aside
      aria-label="Measurements"
      className="border-line bg-panel grid content-start gap-3 overflow-y-auto border-l p-3"
    >
      <Choices<MeasuredSet>
        label="Masks that are measured"
        choices={sets.map((value) => ({
          value,
          label: nameOf(value),
        }))}
        value={set}
        onChoose={(next) => {
          setChosen(next.timepoint);
          viewer.controls.set({ maskKind: next.kind });
        }}
      />
      <ErrorNotice error={matching.error} />
      {matches === null && (
        <p className="text-quiet text-xs">
          Lesions are matched between the dates only where the scans are well registered.
        </p>
      )}
      <SetPanel studyId={input.studyId} set={set} matches={matches ?? null} onShow={show} />
    </aside>
  );
}

function MasksRoom({
  input,
  images,
  label,
  sets,
}: {
  input: InCase;
  images: CaseImages;
  label: string;
  sets: MeasuredSet[];
}): ReactNode {
  const viewer = useViewer(images, useRegistration(images));
  return (
    <Room taskWidth="clamp(22rem, 22vw, 28rem)">
      <RoomHeader>
        <Link href={`/studies/${input.studyId}/masks`} className={buttonClass('quiet', true)}>
          <ArrowLeft aria-hidden /> Masks
        </Link>
        <h1 className="font-semibold">{label}</h1>
        {images.synthetic && <Badge warn>Synthetic data</Badge>}
        <span className="flex-1" />
        <KeyHelp task={KEYS} />
      </RoomHeader>
      <Images images={images} viewer={viewer} hasLesions={false} />
      {viewer && sets.length > 0 ? (
        <Measured {...{ input, viewer, sets }} />
      ) : (
        <Empty>This case has no masks yet.</Empty>
      )}
    </Room>
  );
}

/** A PI's view of one case's masks, beside what was measured in them. */
export function CaseMasksPage(): ReactNode {
  const { studyId, caseId } = useParams<{ studyId: string; caseId: string }>();
  const input = { studyId, caseId };
  const images = useApi(caseImagesApi.ofCase, input, { gcTime: 0 });
  return (
    <Loaded query={useApi(masksApi.ofCase, input, { gcTime: 0 })}>
      {(masks) => (
        <Loaded query={images}>
          {(found) => <MasksRoom key={caseId} input={input} images={found} {...masks} />}
        </Loaded>
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { techniqueDifferences } from '@/lib/domain/viewing/technique';
import type { Controls } from '@/lib/viewer/controls';
import { spaceOf } from '@/lib/viewer/shown-scans';
import { scanName } from './scan-names';

const ADVICE = 'To line them up, press L, scroll one, and press L again.';
const listed = new Intl.ListFormat('en');

function linkCaution({ registration }: CaseImages, { scans }: Controls): string | null {
  const [baseline, followup] = TIMEPOINTS.map((side) => spaceOf(scans, side));
  if (baseline && baseline === followup) return null;
  if (baseline !== 'baseline' || followup !== 'followup')
    return `These two scans are not registered, and are linked by their centres. ${ADVICE}`;
  if (!registration) return 'Registering the pair. Until then, the panes are linked by their centres.';
  if (registration.grade === 'good') return null;
  const fallback = registration.grade === 'poor' && 'The panes are linked by their centres.';
  return [registration.reason, fallback, ADVICE].filter(Boolean).join(' ');
}

function cautionsFor(images: CaseImages, controls: Controls): string[] {
  const { baseline, followup } = controls.scans;
  const warnings = TIMEPOINTS.flatMap((side) => {
    const scan = controls.scans[side];
    return scan?.facts.warnings.map((warning) => `${scanName(images, scan, side)}: ${warning}`) ?? [];
  });
  if (!baseline || !followup) return warnings;
  const { kernel, contrast, thickness } = techniqueDifferences(baseline.facts, followup.facts);
  const differing = [
    kernel && 'kernel',
    contrast && 'recorded contrast',
    thickness && 'slice thickness',
  ].filter((each) => each !== false);
  const technique =
    differing.length > 0 &&
    `The scans differ in ${listed.format(differing)}, which can change size and density.`;
  return [linkCaution(images, controls), technique, ...warnings].filter((each) => typeof each === 'string');
}

export function Cautions({ images, controls }: { images: CaseImages; controls: Controls }): ReactNode {
  const cautions = cautionsFor(images, controls);
  if (cautions.length === 0) return null;
  return (
    <ul
      aria-label="Cautions"
      className="bg-panel text-warn border-line max-h-14 shrink-0 overflow-y-auto border-t px-3 py-1 text-xs"
    >
      {cautions.map((caution, place) => (
        <li key={place}>{caution}</li>
      ))}
    </ul>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { COMPARISON_LABELS, type Comparison } from '@/lib/domain/viewing/comparison';
import { otherThan } from '@/lib/domain/viewing/link';
import { techniqueDifferences } from '@/lib/domain/viewing/technique';
import type { Controls } from '@/lib/viewer/controls';
import { isOtherScan, scanOn } from '@/lib/viewer/shown-scans';
import { intervalText, scanName } from './scan-names';

interface IdentityProps {
  images: CaseImages;
  controls: Controls;
  side: Timepoint;
}

const LEFT = 'absolute top-0 left-0 grid max-w-[47%]';
const RIGHT = 'absolute top-0 right-0 grid max-w-[46%] text-right';

export function PaneIdentity({ images, controls, side }: IdentityProps): ReactNode {
  const { scans, display, hasModelOverlay } = controls;
  const scan = scanOn(scans, side);
  const { facts } = scan;
  const differs = techniqueDifferences(facts, scanOn(scans, otherThan(side)).facts);
  const cautions = [
    images.synthetic && 'Synthetic',
    facts.orientationUnknown && 'Sides unknown',
    facts.resampled && 'Resampled',
    facts.lossy && 'Lossy source',
    hasModelOverlay && display.overlays && 'DeltaMed overlay',
  ];
  return (
    <>
      <div className={LEFT}>
        <span className={clsx('text-sm font-semibold', isOtherScan(scan) ? 'text-warn' : 'text-white')}>
          {scanName(images, scan, side)}
        </span>
        <span data-readout="date">
          {[facts.date ?? 'No date', intervalText(images, scans, side)].filter(Boolean).join(' · ')}
        </span>
      </div>
      <div className={RIGHT}>
        {display.layout !== 'planes' && <span className="truncate">{facts.description}</span>}
        <span className={clsx('truncate', differs.kernel && 'text-warn')}>
          Kernel {facts.kernel ?? 'not stated'}
        </span>
        <span className={clsx('truncate', differs.contrast && 'text-warn')}>
          Contrast {facts.contrast ?? 'not stated'}
        </span>
        <span className="text-warn">{cautions.filter(Boolean).join(' · ')}</span>
      </div>
    </>
  );
}

export function ComparisonIdentity(
  props: Omit<IdentityProps, 'side'> & { comparison: Comparison },
): ReactNode {
  const { images, controls, comparison } = props;
  const [before, after] = (['baseline', 'followup'] as const).map((side) =>
    scanName(images, scanOn(controls.scans, side), side).toLowerCase(),
  );
  return (
    <>
      <div className={LEFT}>
        <span className="text-sm font-semibold text-white">{COMPARISON_LABELS[comparison]}</span>
        {comparison === 'fusion' && (
          <>
            <span className="text-green-400">Denser on {after}</span>
            <span className="text-fuchsia-400">Denser on {before}</span>
          </>
        )}
        {comparison === 'subtraction' && <span>White is denser on {after}</span>}
      </div>
      <div className={clsx(RIGHT, 'text-warn')}>
        <span className="font-semibold">Warped: not for diagnosis</span>
        <span className="@max-sm:hidden">Warping can hide growth</span>
        {images.synthetic && <span>Synthetic</span>}
      </div>
    </>
  );
}

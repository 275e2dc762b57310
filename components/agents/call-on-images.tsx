import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { ShownCall } from '@/lib/contracts/agents';
import type { CaseImages } from '@/lib/contracts/case-images';
import { distance } from '@/lib/domain/imaging/vector';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { CaseViewer, type CaseViewerHandle } from '../viewer/case-viewer';

function evidenceOf(
  { timepoint, pointMm, endsMm }: NonNullable<ShownCall['spot']>,
  number: number,
): Evidence {
  const figure = endsMm
    ? { tool: 'length' as const, endsMm, lengthMm: distance(...endsMm) }
    : { tool: 'point' as const, pointMm };
  const none = { baseline: null, followup: null };
  return {
    kind: 'lesion',
    id: `call-${number}`,
    number,
    source: 'reader',
    ...none,
    [timepoint]: { ...figure, plane: 'axial' },
  };
}

interface Props {
  images: CaseImages;
  spot: ShownCall['spot'] | undefined;
  label: string;
  number: number;
}

/** Takes the panes to where a call looked, and marks the place. */
export function CallOnImages({ images, spot, label, number }: Props): ReactNode {
  const viewer = useRef<CaseViewerHandle>(null);
  const shown = useMemo(
    () => (spot ? [{ label, evidence: evidenceOf(spot, number) }] : []),
    [spot, label, number],
  );
  useEffect(() => shown.forEach(({ evidence }) => viewer.current?.show(evidence)), [shown]);
  return <CaseViewer ref={viewer} images={images} evidence={shown} />;
}

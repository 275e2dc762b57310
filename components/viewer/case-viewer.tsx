import { useEffect, useImperativeHandle, type ReactNode, type Ref } from 'react';
import { useRegistration } from '@/lib/client/use-registration';
import type { CaseImages } from '@/lib/contracts/case-images';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ShownEvidence } from '@/lib/viewer/measuring';
import { Images } from './images';
import { useViewer } from './use-viewer';

export interface CaseViewerHandle {
  /** Takes the panes to a lesion. */
  show(evidence: Evidence): void;
}

interface CaseViewerProps {
  images: CaseImages;
  /** Drawn read-only, each under its label, such as "Reader A". */
  evidence?: ShownEvidence[];
  ref?: Ref<CaseViewerHandle>;
}

/** A case's images and source reports. It fills a grid cell of definite height; give each case its own `key`. */
export function CaseViewer({ images, evidence, ref }: CaseViewerProps): ReactNode {
  const viewer = useViewer(images, useRegistration(images));
  useImperativeHandle(ref, () => ({ show: (lesion) => viewer?.showEvidence(lesion) }));
  useEffect(() => viewer?.measuring.setEvidence(evidence ?? [], null), [viewer, evidence]);
  return <Images images={images} viewer={viewer} hasLesions={Boolean(evidence?.length)} />;
}

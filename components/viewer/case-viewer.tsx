import { useImperativeHandle, type ReactNode, type Ref } from 'react';
import { useRegistration } from '@/lib/client/use-registration';
import type { Assignment } from '@/lib/contracts/reading';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { CaseImages } from './case-images';
import { Images } from './images';
import { SourceReports } from './source-reports';
import { useViewer } from './use-viewer';

export interface CaseViewerHandle {
  /** Takes the panes to a lesion. */
  show(evidence: Evidence): void;
}

interface CaseViewerProps {
  images: CaseImages;
  /** Drawn read-only, each under its label, such as "Reader A". */
  evidence?: { label: string; evidence: Evidence }[];
  ref?: Ref<CaseViewerHandle>;
}

/** A case's images and source reports. It fills a grid cell of definite height; give each case its own `key`. */
export function CaseViewer({ images, ref }: CaseViewerProps): ReactNode {
  const handle = useViewer(images, useRegistration(images as Assignment));
  useImperativeHandle(ref, () => ({ show: (evidence) => handle.viewer?.showEvidence(evidence) }));
  const hasPair = images.scans.baseline && images.scans.followup;
  return hasPair ? <Images assignment={images} {...handle} /> : <SourceReports assignment={images} fill />;
}

import { useMemo, type ReactNode, type Ref } from 'react';
import type { Dispute } from '@/lib/contracts/adjudication';
import type { CaseImages } from '@/lib/contracts/case-images';
import { evidenceByField } from '@/lib/domain/study/response-evidence';
import { CaseViewer, type CaseViewerHandle } from '../viewer/case-viewer';

interface ReadsOnImagesProps {
  images: CaseImages;
  reads?: Dispute['reads'];
  ref: Ref<CaseViewerHandle>;
}

/** Draws each reader's lesions once, however many of their answers cite them. */
export function ReadsOnImages({ images, reads, ref }: ReadsOnImagesProps): ReactNode {
  const shown = useMemo(
    () =>
      reads?.flatMap(({ label, value }) => {
        const cited = Object.values(evidenceByField(value)).flat();
        return [...new Map(cited.map((each) => [each.number, each])).values()].map((evidence) => ({
          label,
          evidence,
        }));
      }),
    [reads],
  );
  return <CaseViewer images={images} evidence={shown} ref={ref} />;
}

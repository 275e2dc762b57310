import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { requestFor } from '@/lib/contracts/endpoint';
import { measurementsApi } from '@/lib/contracts/measurements';
import { buttonClass } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';

export function MeasurementsExport({ studyId }: { studyId: string }): ReactNode {
  return (
    <Section title="Measurements">
      <div className={`${CARD_CLASS} grid justify-items-start gap-3`}>
        <p>
          Every pin, length, region and volume that a reader attached to an answer, whatever the filter, as
          DICOM structured reports (TID 1500) on the images that DeltaRead serves. It names no patient and no
          reader.
        </p>
        <a href={requestFor(measurementsApi.export, { studyId }).url} download className={buttonClass()}>
          <Download aria-hidden /> Export DICOM SR
        </a>
      </div>
    </Section>
  );
}

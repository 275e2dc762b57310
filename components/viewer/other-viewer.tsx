import { useMutation } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '@/lib/client/api';
import type { CaseImages } from '@/lib/contracts/case-images';
import { DICOMWEB_ROOT, dicomwebApi, uidsOf } from '@/lib/contracts/dicomweb';
import { Button, buttonClass } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

function ToCopy(props: { label: string; value: string; hint: string }): ReactNode {
  return <Field {...props} readOnly onFocus={(event) => event.target.select()} />;
}

/** A button that gives what OHIF, 3D Slicer or a script needs to read this case over DICOMweb. */
export function OtherViewer({ images }: { images: Pick<CaseImages, 'scans'> }): ReactNode {
  const scan = images.scans.followup ?? images.scans.baseline;
  const { data, error, isIdle, mutate, reset } = useMutation({
    mutationFn: (studyUid: string) => call(dicomwebApi.createToken, { studyUid }),
  });
  if (!scan) return null;
  return (
    <>
      <Button
        small
        tone="quiet"
        title="Open in another viewer"
        aria-label="Open in another viewer"
        onClick={() => mutate(uidsOf(scan).studyUid)}
      >
        <ExternalLink aria-hidden />
      </Button>
      <Dialog title="Open in another viewer" open={!isIdle} onClose={reset}>
        <ErrorNotice error={error} />
        {data && (
          <>
            {data.ohifLink && (
              <a href={data.ohifLink} target="_blank" rel="noreferrer" className={buttonClass('primary')}>
                Open in OHIF
              </a>
            )}
            <ToCopy
              label="DICOMweb address"
              value={location.origin + DICOMWEB_ROOT}
              hint="For any viewer or script that reads DICOMweb. Nothing can be written there."
            />
            <ToCopy
              label="Bearer token"
              value={data.token}
              hint={`Anyone who has it can read this case's images, and nothing else, until ${new Date(data.expiresAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}.`}
            />
          </>
        )}
      </Dialog>
    </>
  );
}

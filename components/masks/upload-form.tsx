import { useState, type ReactNode } from 'react';
import { call, useApi } from '@/lib/client/api';
import type { PickedFile } from '@/lib/client/upload-files';
import { uploadMasks } from '@/lib/client/upload-masks';
import { cohortApi } from '@/lib/contracts/cohort';
import { masksApi } from '@/lib/contracts/masks';
import { MASK_KIND_LABELS, MASK_KINDS, type MaskKind } from '@/lib/domain/masks/mask-set';
import { FilePicker } from '../import/file-picker';
import { UploadStatus, useUpload } from '../import/upload-status';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Field } from '../ui/field';

const PURPOSES: Record<MaskKind, string> = {
  reference: 'Questions and their answers are derived from these.',
  predicted: 'A model’s own, for agents to measure in predicted mode.',
};
const FORMATS =
  'AbdomenAtlas folders, label maps (NIfTI, NRRD, MetaImage), DICOM SEG, or a zip. Add labels.csv, with the columns value and name, if a label map does not name its values.';

/** For one scan, or without `scanId` for all the scans that the files name. */
export function UploadForm({
  studyId,
  scanId,
  onSent,
}: {
  studyId: string;
  scanId?: string;
  onSent(): void;
}): ReactNode {
  const { roots = [] } = useApi(cohortApi.sources, { studyId }).data ?? {};
  const [kind, setKind] = useState<MaskKind>('reference');
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [typed, setTyped] = useState('');
  const folder = files.length === 0 ? typed.trim() : '';
  const request = { studyId, kind, scanId };
  const upload = useUpload(
    (options) =>
      folder
        ? call(masksApi.startImport, { ...request, source: { folder } })
        : uploadMasks(request, files, options),
    onSent,
  );
  return (
    <>
      <fieldset disabled={upload.isPending} className="grid min-w-0 gap-4">
        <div className="flex flex-wrap items-center gap-3">
          <Choices<MaskKind>
            label="Kind of masks"
            choices={MASK_KINDS.map((value) => ({ value, label: MASK_KIND_LABELS[value] }))}
            value={kind}
            onChoose={setKind}
          />
          <p className="text-quiet text-xs">{PURPOSES[kind]}</p>
        </div>
        <FilePicker title="Masks" hint={FORMATS} allowFolder adds files={files} onPick={setFiles} />
        {roots.length > 0 && files.length === 0 && (
          <Field
            label="Or a folder on the server"
            hint={`Under ${roots.join(' or ')}`}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        <p className="text-quiet text-xs">
          {!scanId &&
            'Name each folder or file by its patient’s id or pseudonym, with “baseline” or “followup” where there are two scans. A SEG finds its scan by itself. '}
          Masks that a scan already has stay as an earlier version.
        </p>
      </fieldset>
      <UploadStatus upload={upload} stop="Cancel">
        <Button
          tone="primary"
          className="justify-self-start"
          disabled={files.length === 0 && !folder}
          onClick={upload.start}
        >
          Add and measure
        </Button>
      </UploadStatus>
    </>
  );
}

import clsx from 'clsx';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { uploadCohort } from '@/lib/client/upload-cohort';
import type { PickedFile } from '@/lib/client/upload-files';
import { cohortApi } from '@/lib/contracts/cohort';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Field } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { Notice } from '../ui/notice';
import { FilePicker } from './file-picker';
import { PacsSearch } from './pacs-search';
import { UploadStatus, useUpload } from './upload-status';

const SOURCES = [
  { value: 'upload', label: 'This computer' },
  { value: 'folder', label: 'A folder on the server' },
  { value: 'pacs', label: 'The PACS' },
] as const;
type Source = (typeof SOURCES)[number]['value'];

export function CohortForm({ studyId }: { studyId: string }): ReactNode {
  const router = useRouter();
  const { roots = [], pacs = false } = useApi(cohortApi.sources, { studyId }).data ?? {};
  const [source, setSource] = useState<Source>('upload');
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [tables, setTables] = useState<PickedFile[]>([]);
  const [folder, setFolder] = useState('');
  const [pacsExams, setPacsExams] = useState<string[]>([]);
  const picked = {
    upload: { files },
    folder: { files: tables, folder: folder.trim() },
    pacs: { files: tables, pacsExams },
  }[source];
  const isReady = { upload: files, folder: folder.trim(), pacs: pacsExams }[source].length > 0;
  const upload = useUpload(
    (options) => uploadCohort(studyId, picked, options),
    (importId) => router.push(`/studies/${studyId}/import/${importId}`),
  );
  const missing = {
    upload: null,
    folder:
      roots.length === 0 &&
      'No folder is allowed yet. The administrator lists them in DELTAREAD_IMPORT_ROOTS.',
    pacs:
      !pacs &&
      'No PACS is configured. The administrator names its DICOMweb address in DELTAREAD_DICOMWEB_URL.',
  }[source];
  return (
    <div className={clsx(CARD_CLASS, 'grid gap-4')}>
      <fieldset disabled={upload.isPending} className="grid min-w-0 gap-4">
        <Choices<Source>
          label="Where the cohort is"
          choices={[...SOURCES]}
          value={source}
          onChoose={setSource}
        />
        {missing && <Notice>{missing}</Notice>}
        {source === 'upload' && (
          <FilePicker
            title="Cohort"
            hint="Drop folders or zips of DICOM, NIfTI, MetaImage or NRRD, a CT-RATE or Merlin download, and any tables of reports, questions or notes. Tables may come alone."
            allowFolder
            adds
            files={files}
            onPick={setFiles}
          />
        )}
        {source === 'folder' && !missing && (
          <Field
            label="Folder or zip on the server"
            hint={`Under ${roots.join(' or ')}. Its tables are read too.`}
            placeholder={roots[0]}
            value={folder}
            onChange={({ target }) => setFolder(target.value)}
          />
        )}
        {source === 'pacs' && !missing && (
          <PacsSearch studyId={studyId} chosen={pacsExams} onChoose={setPacsExams} />
        )}
        {source !== 'upload' && !missing && (
          <FilePicker
            title="More tables"
            hint="Optional. CSV, TSV, XLSX or JSON."
            adds
            files={tables}
            onPick={setTables}
          />
        )}
      </fieldset>
      <UploadStatus upload={upload} stop="Pause">
        <div className="flex items-center gap-4">
          <Button tone="primary" disabled={!isReady} onClick={upload.start}>
            Preview cohort
          </Button>
          <span className="text-quiet text-xs">
            Nothing enters the study until you have checked the preview.
          </span>
        </div>
      </UploadStatus>
    </div>
  );
}

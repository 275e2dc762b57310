import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import type { PickedFile } from '@/lib/client/upload-files';
import { uploadPair, type PickedPair } from '@/lib/client/upload-pair';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { FilePicker } from './file-picker';
import { UploadStatus, useUpload } from './upload-status';

const NOTHING: PickedPair = {
  files: { baseline: [], followup: [], tables: [] },
  dates: { baseline: '', followup: '' },
  patient: '',
};

export function PairForm({ studyId }: { studyId: string }): ReactNode {
  const [pair, setPair] = useState(NOTHING);
  const upload = useUpload(
    (options) => uploadPair(studyId, pair, options),
    () => setPair(NOTHING),
  );
  const picker = (
    part: keyof PickedPair['files'],
  ): { files: PickedFile[]; onPick(files: PickedFile[]): void } => ({
    files: pair.files[part],
    onPick: (files) => setPair((now) => ({ ...now, files: { ...now.files, [part]: files } })),
  });
  return (
    <form
      className={clsx(CARD_CLASS, 'grid gap-4')}
      onSubmit={(event) => {
        event.preventDefault();
        upload.start();
      }}
    >
      <fieldset disabled={upload.isPending} className="grid gap-4 md:grid-cols-3">
        {TIMEPOINTS.map((timepoint) => (
          <FilePicker
            key={timepoint}
            title={TIMEPOINT_LABELS[timepoint]}
            hint="Drop a DICOM folder or zip, or a NIfTI file."
            allowFolder
            {...picker(timepoint)}
          />
        ))}
        <FilePicker
          title="Reports, events and questions"
          hint="Optional. CSV, TSV, XLSX or JSON."
          {...picker('tables')}
        />
        {TIMEPOINTS.map((timepoint) => (
          <Field
            key={timepoint}
            label={`${TIMEPOINT_LABELS[timepoint]} date`}
            hint="Only for files without one, such as NIfTI."
            type="date"
            value={pair.dates[timepoint]}
            onChange={({ target }) =>
              setPair({ ...pair, dates: { ...pair.dates, [timepoint]: target.value } })
            }
          />
        ))}
        <Field
          label="Patient id"
          hint="Only where the files name none. Readers never see it."
          maxLength={200}
          autoComplete="off"
          value={pair.patient}
          onChange={({ target }) => setPair({ ...pair, patient: target.value })}
        />
      </fieldset>
      <UploadStatus upload={upload} stop="Cancel">
        <div className="flex items-center gap-4">
          <Button
            type="submit"
            tone="primary"
            disabled={TIMEPOINTS.some((timepoint) => pair.files[timepoint].length === 0)}
          >
            Import pair
          </Button>
          <a href="/case-table-example.csv" download className="text-accent hover:underline">
            Example table
          </a>
        </div>
      </UploadStatus>
    </form>
  );
}

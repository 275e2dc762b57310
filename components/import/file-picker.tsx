import clsx from 'clsx';
import { X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useDropzone } from 'react-dropzone';
import type { PickedFile } from '@/lib/client/upload-files';
import { Button } from '../ui/button';
import { count } from '../ui/wording';

interface FilePickerProps {
  title: string;
  hint: string;
  allowFolder?: boolean;
  /** Files join those already picked, instead of replacing them. */
  adds?: boolean;
  files: PickedFile[];
  onPick(files: PickedFile[]): void;
}

const picked = (file: File & { path?: string }): PickedFile => ({
  file,
  path: (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, ''),
});

function summary(files: PickedFile[]): string {
  const names = [...new Set(files.map(({ path }) => path.split('/')[0]))];
  const megabytes = files.reduce((sum, { file }) => sum + file.size, 0) / 1e6;
  return [
    names.length <= 3 && names.join(', '),
    files.length > 1 && count(files.length, 'file'),
    megabytes >= 1000
      ? `${(megabytes / 1000).toFixed(1)} GB`
      : megabytes >= 0.1 && `${megabytes.toFixed(1)} MB`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function FilePicker({ title, hint, allowFolder, adds, files, onPick }: FilePickerProps): ReactNode {
  function take(chosen: File[]): void {
    const incoming = chosen.map(picked);
    const idOf = ({ file, path }: PickedFile): string => `${path} ${file.size} ${file.lastModified}`;
    onPick(
      adds ? [...new Map([...files, ...incoming].map((entry) => [idOf(entry), entry])).values()] : incoming,
    );
  }
  const folderInput = useRef<HTMLInputElement>(null);
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    onDrop: take,
    noClick: true,
    noKeyboard: true,
  });
  return (
    <div
      {...getRootProps({ role: 'group', 'aria-label': title })}
      className={clsx(
        'grid content-start gap-2 rounded-lg border border-dashed p-4',
        isDragActive ? 'border-accent' : 'border-edge',
      )}
    >
      <h3 className="font-semibold">{title}</h3>
      <input {...getInputProps({ 'aria-label': `${title}: files` })} />
      {files.length > 0 ? (
        <p className="text-good flex items-center justify-between gap-2">
          <span className="written">{summary(files)}</span>
          <Button small tone="quiet" aria-label={`Clear ${title}`} onClick={() => onPick([])}>
            <X />
          </Button>
        </p>
      ) : (
        <p className="text-quiet text-xs">{hint}</p>
      )}
      <div className="flex gap-2">
        <Button small onClick={open}>
          Choose files
        </Button>
        {allowFolder && (
          <>
            <Button small onClick={() => folderInput.current?.click()}>
              Choose a folder
            </Button>
            <input
              hidden
              ref={folderInput}
              type="file"
              aria-label={`${title}: folder`}
              {...{ webkitdirectory: '' }}
              onChange={({ target }) => {
                take([...(target.files ?? [])]);
                target.value = '';
              }}
            />
          </>
        )}
      </div>
    </div>
  );
}

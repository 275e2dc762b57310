import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { UploadOptions } from '@/lib/client/upload-files';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';

interface Upload {
  isPending: boolean;
  fraction: number;
  error: Error | null;
  start(): void;
  stop(): void;
}

export function useUpload<Result>(
  send: (options: UploadOptions) => Promise<Result>,
  onDone: (result: Result) => void,
): Upload {
  const queries = useQueryClient();
  const [percent, setPercent] = useState(0);
  const running = useRef<AbortController>(null);
  const { isPending, error, mutate } = useMutation({
    mutationFn: (signal: AbortSignal) =>
      send({ signal, onProgress: (fraction) => setPercent(Math.floor(100 * fraction)) }),
    onSettled: () => void queries.invalidateQueries(),
  });
  useEffect(() => {
    if (!isPending) return;
    const ask = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    return () => window.removeEventListener('beforeunload', ask);
  }, [isPending]);
  return {
    isPending,
    fraction: percent / 100,
    error: error?.name === 'AbortError' ? null : error,
    start() {
      setPercent(0);
      running.current = new AbortController();
      // Given here, it is not called for someone who has since gone to another page.
      mutate(running.current.signal, { onSuccess: onDone });
    },
    stop: () => running.current?.abort(),
  };
}

/** The upload's progress while it runs, and otherwise the form's buttons. */
export function UploadStatus({
  upload,
  stop,
  children,
}: {
  upload: Upload;
  stop: string;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <ErrorNotice error={upload.error} />
      {upload.isPending ? (
        <div className="flex items-center gap-3">
          <span role="status">Uploading…</span>
          <ProgressBar label="Upload" fraction={upload.fraction} />
          <Button onClick={upload.stop}>{stop}</Button>
        </div>
      ) : (
        children
      )}
    </>
  );
}

import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { z } from 'zod';
import { fetchOk, useAction } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { resultsApi } from '@/lib/contracts/results';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';

type Uploaded = z.output<typeof resultsApi.uploadMetrics.output>;

export function MetricUpload({ metric }: { metric: string | null }): ReactNode {
  const { id: studyId } = useStudy();
  const queries = useQueryClient();
  const input = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    async mutationFn(file: File): Promise<Uploaded> {
      const url = `${requestFor(resultsApi.uploadMetrics, { studyId }).url}?${new URLSearchParams({ fileName: file.name })}`;
      const headers = { 'content-type': 'application/octet-stream' };
      return (await fetchOk(url, { method: 'POST', body: file, headers })).json();
    },
    onSuccess: () => queries.invalidateQueries(),
  });
  const remove = useAction(resultsApi.removeMetric, upload.reset);
  return (
    <div className="grid gap-3 print:hidden">
      <div className="flex flex-wrap items-center gap-3">
        <Button
          tone={metric === null ? 'primary' : 'plain'}
          disabled={upload.isPending}
          onClick={() => input.current?.click()}
        >
          <Upload aria-hidden /> {upload.isPending ? 'Reading…' : 'Upload scores'}
        </Button>
        <p className="text-quiet min-w-64 flex-1 text-xs">
          A CSV, XLSX or JSON table with a column <code>case</code> (its number) or <code>patient</code>, a
          column <code>model</code> if several models were rated, and a column for each metric, such as
          Change-F1.
        </p>
        {metric !== null && (
          <Button
            tone="quiet"
            disabled={remove.isPending}
            onClick={() => remove.mutate({ studyId, name: metric })}
          >
            <span className="max-w-60 truncate">Remove {metric}</span>
          </Button>
        )}
      </div>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="Table of scores"
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          // So that the same file can be chosen again once it is corrected.
          target.value = '';
        }}
      />
      <ErrorNotice error={upload.error ?? remove.error} />
      {upload.data && (
        <Notice tone={upload.data.notes.length > 0 ? 'warn' : 'info'}>
          {[
            ...upload.data.metrics.map(({ name, scores }) => `${name}: ${count(scores, 'score')}.`),
            ...upload.data.notes,
          ].join(' ')}
        </Notice>
      )}
    </div>
  );
}

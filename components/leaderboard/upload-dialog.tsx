import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { fetchOk } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { leaderboardApi, type BenchmarkInfo } from '@/lib/contracts/leaderboard';
import type { Options } from '@/lib/domain/leaderboard/tally';
import { Button } from '../ui/button';
import { Pick } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { OptionFields } from './option-fields';

interface Props {
  studyId: string;
  releaseId: string;
  benchmark: BenchmarkInfo;
  onClose(): void;
}

export function UploadDialog({ studyId, releaseId, benchmark, onClose }: Props): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const [typedName, setTypedName] = useState<string | null>(null);
  const [options, setOptions] = useState<Options>({});
  const [missing, setMissing] = useState<'wrong' | 'leftOut'>('wrong');
  const model = typedName ?? file?.name.replace(/\.\w+$/, '') ?? '';
  const queries = useQueryClient();
  const upload = useMutation({
    mutationFn(body: File) {
      const query = new URLSearchParams({
        releaseId,
        benchmark: benchmark.id,
        model,
        missing,
        fileName: body.name,
        options: new URLSearchParams(options).toString(),
      });
      const { url } = requestFor(leaderboardApi.upload, { studyId });
      return fetchOk(`${url}?${query}`, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/octet-stream' },
      });
    },
    onSuccess: () => queries.invalidateQueries().then(onClose),
  });
  return (
    <Dialog title="Upload predictions" open onClose={onClose}>
      <form
        className="[&_input]:file:text-accent grid gap-4 [&_input]:file:mr-3 [&_input]:file:font-medium"
        onSubmit={(event) => {
          event.preventDefault();
          if (file) upload.mutate(file);
        }}
      >
        <Field
          label="Predictions file"
          type="file"
          required
          hint={`${benchmark.fileHelp} Ids may be the release’s pseudonyms or the source’s own.`}
          onChange={({ target }) => setFile(target.files?.[0] ?? null)}
        />
        <Field
          label="Model’s name"
          value={model}
          maxLength={200}
          required
          onChange={({ target }) => setTypedName(target.value)}
        />
        <Pick
          label={`A ${benchmark.unitName} that the file lacks`}
          value={missing}
          options={[
            ['wrong', 'Counts as unanswered'],
            ['leftOut', 'Is left out: the model was run on a part'],
          ]}
          onChange={(chosen) => setMissing(chosen)}
        />
        <OptionFields benchmark={benchmark} value={options} onChange={setOptions} />
        <ErrorNotice error={upload.error} />
        <Button type="submit" tone="primary" className="justify-self-end" disabled={upload.isPending}>
          {upload.isPending ? 'Reading…' : 'Upload and score'}
        </Button>
      </form>
    </Dialog>
  );
}

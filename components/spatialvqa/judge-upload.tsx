import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fetchOk } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { spatialApi } from '@/lib/contracts/spatialvqa';
import { Field } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';

export function JudgeUpload(props: { studyId: string; runId: string; onChange(): void }): ReactNode {
  const { studyId, runId, onChange } = props;
  const upload = useMutation({
    async mutationFn(files: File[]) {
      const reports = [];
      for (const body of files) {
        const query = new URLSearchParams({
          judge: body.name.replace(/\.\w+$/, '').slice(0, 200),
          fileName: body.name,
        });
        const reply = await fetchOk(`${requestFor(spatialApi.addJudge, { studyId, runId }).url}?${query}`, {
          method: 'POST',
          body,
          headers: { 'content-type': 'application/octet-stream' },
        });
        reports.push({ name: body.name, ...spatialApi.addJudge.output.parse(await reply.json()) });
      }
      return reports;
    },
    onSettled: onChange,
  });
  return (
    <div className={`${CARD_CLASS} grid content-start gap-3`}>
      <Field
        label="Judges’ files"
        type="file"
        multiple
        disabled={upload.isPending}
        hint="One file a judge, with question, answer, prediction and is_correct. A file of the same name replaces its votes."
        onChange={({ target }) => {
          upload.mutate([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      <ErrorNotice error={upload.error} />
      {upload.data?.map(({ name, joined, missing, unused }) => (
        <Notice key={name} tone={missing + unused > 0 ? 'warn' : 'info'}>
          {name}: {count(joined, 'vote')} joined.
          {missing > 0 && ` Missing, and counted as wrong: ${missing}.`}
          {unused > 0 && ` Fitting no prediction: ${unused}.`}
        </Notice>
      ))}
    </div>
  );
}

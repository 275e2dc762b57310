import { useMutation } from '@tanstack/react-query';
import { Eye } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { setupApi } from '@/lib/contracts/setup';
import type { ReaderRole } from '@/lib/domain/study/roles';
import { readHref } from '../review/read-href';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { fieldsOf, INPUT_CLASS } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

export function PreviewForm({ role, first }: { role: ReaderRole; first?(): Promise<unknown> }): ReactNode {
  const studyId = useStudy().id;
  const router = useRouter();
  const preview = useMutation({
    async mutationFn(caseNumber: number | undefined) {
      await first?.();
      router.push(readHref(role, (await call(setupApi.preview, { studyId, caseNumber })).assignmentId));
    },
  });
  return (
    <form
      className="flex flex-wrap gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        preview.mutate(Number(fieldsOf(event.currentTarget).caseNumber) || undefined);
      }}
    >
      <Button type="submit" className="flex-1" disabled={preview.isPending}>
        <Eye aria-hidden /> Preview as a reader
      </Button>
      <input
        name="caseNumber"
        type="number"
        min={1}
        aria-label="Case to preview"
        placeholder="Case no."
        className={`${INPUT_CLASS} w-24`}
      />
      <div className="w-full empty:hidden">
        <ErrorNotice error={preview.error} />
      </div>
    </form>
  );
}

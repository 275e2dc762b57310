import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { cohortApi } from '@/lib/contracts/cohort';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { Table } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';

export function PacsSearch(props: {
  studyId: string;
  chosen: string[];
  onChoose(studyUids: string[]): void;
}): ReactNode {
  const { studyId, chosen, onChoose } = props;
  const search = useMutation({
    mutationFn: ({ ids, accession, from, to }: Record<string, string>) =>
      call(cohortApi.searchPacs, {
        studyId,
        patientIds: ids.split(/[\s,;]+/).filter(Boolean),
        accession,
        from: from || undefined,
        to: to || undefined,
      }),
  });
  const exams = search.data?.exams ?? [];
  const picked = new Set(chosen);
  const tick = (uids: string[], on: boolean): void =>
    onChoose(on ? [...new Set([...chosen, ...uids])] : chosen.filter((uid) => !uids.includes(uid)));
  const box = (label: string, uids: string[]): ReactNode => (
    <input
      type="checkbox"
      aria-label={label}
      checked={uids.every((uid) => picked.has(uid))}
      onChange={({ target }) => tick(uids, target.checked)}
    />
  );
  return (
    <>
      <form
        className="grid items-start gap-3 md:grid-cols-[2fr_1fr_auto_auto_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          search.mutate(fieldsOf(event.currentTarget));
        }}
      >
        <Field label="Record numbers" name="ids" hint="Paste up to 200 patients' ids." autoComplete="off" />
        <Field label="Accession number" name="accession" autoComplete="off" />
        <Field label="From" name="from" type="date" />
        <Field label="To" name="to" type="date" />
        <Button type="submit" className="mt-6" disabled={search.isPending}>
          {search.isPending ? 'Searching…' : 'Search'}
        </Button>
      </form>
      <ErrorNotice error={search.error} />
      {search.data?.more && (
        <Notice tone="warn">The PACS has more exams than these. Narrow the search.</Notice>
      )}
      {search.isSuccess && exams.length === 0 && <Notice>The PACS has no CT exam that matches.</Notice>}
      {exams.length > 0 && (
        <div className="max-h-80 overflow-y-auto">
          <Table
            head={[
              box(
                'All exams found',
                exams.map(({ studyUid }) => studyUid),
              ),
              'Patient',
              'Name',
              'Date',
              'Exam',
              'Images',
            ]}
          >
            {exams.map(({ studyUid, patientId, patientName, date, description, instances }) => (
              <tr key={studyUid}>
                <td>{box(`${patientId}, ${date ?? 'no date'}`, [studyUid])}</td>
                <td>{patientId}</td>
                <td>{patientName.split('^').filter(Boolean).join(', ')}</td>
                <td>{date}</td>
                <td>{description}</td>
                <td>{instances}</td>
              </tr>
            ))}
          </Table>
        </div>
      )}
      {chosen.length > 0 && <p role="status">{count(chosen.length, 'exam')} to pull.</p>}
    </>
  );
}

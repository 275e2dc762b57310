import Link from 'next/link';
import type { ReactNode } from 'react';
import type { ListedCase, ListedQuestion, Scope } from '@/lib/contracts/curation';
import { FLAG_LABELS } from '@/lib/domain/curation/flags';
import { dateLabel } from '../review/question-heading';
import { readHref } from '../review/read-href';
import { useStudy } from '../studies/study-layout';
import { Badge } from '../ui/notice';
import { StatusTag } from './status-tag';

/** The case's number, by question. */
export type Picked = ReadonlyMap<string, number>;

interface ListProps {
  scope: Scope;
  cases: ListedCase[];
  picked: Picked;
  onPick(picked: Picked): void;
}

function CaseRows({
  scope,
  listed,
  picked,
  onPick,
}: Omit<ListProps, 'cases'> & { listed: ListedCase }): ReactNode {
  const { id, number, isSubmitted, questions } = listed;
  const studyId = useStudy().id;
  const href = scope === 'mine' ? readHref('annotator', id) : `/studies/${studyId}/cases/${id}`;
  // The same words are often asked of each date.
  const namesDates = questions.some(({ timepoint }) => timepoint === 'baseline');
  const tick = (label: string, some: ListedQuestion[]): ReactNode => (
    <input
      type="checkbox"
      aria-label={label}
      className="accent-accent size-4 align-middle"
      disabled={isSubmitted}
      checked={some.every((question) => picked.has(question.id))}
      onChange={({ target }) => {
        const next = new Map(picked);
        for (const question of some) {
          if (target.checked) next.set(question.id, number);
          else next.delete(question.id);
        }
        onPick(next);
      }}
    />
  );
  return (
    <tbody>
      <tr className="bg-raised">
        <td>{tick(`Select case ${number}`, questions)}</td>
        <th scope="rowgroup" colSpan={4} className="font-semibold">
          <Link href={href} prefetch={false} className="text-accent underline">
            Case {number}
          </Link>{' '}
          {isSubmitted && <Badge>Submitted</Badge>}
        </th>
      </tr>
      {questions.map((question) => (
        <tr key={question.id} className="border-line border-t align-top">
          <td>{tick(`Select: ${question.question}`, [question])}</td>
          <td className="written">
            {scope === 'mine' ? (
              <Link href={`${href}#${question.id}`} prefetch={false} className="hover:underline">
                {question.question}
              </Link>
            ) : (
              question.question
            )}
            {namesDates && (
              <>
                {' '}
                <Badge>{dateLabel(question.timepoint)}</Badge>
              </>
            )}
            <div className="mt-1 flex flex-wrap gap-1 empty:hidden">
              {question.flags.map(({ flag, reason }) => (
                <span key={flag} title={reason}>
                  <Badge warn>{FLAG_LABELS[flag]}</Badge>
                </span>
              ))}
            </div>
          </td>
          <td className="written">{question.answer ?? '—'}</td>
          <td className="written text-quiet text-xs">{question.support}</td>
          <td>
            <StatusTag status={question.status} />
          </td>
        </tr>
      ))}
    </tbody>
  );
}

export function QuestionList({ cases, ...shared }: ListProps): ReactNode {
  return (
    <div className="border-line bg-panel relative overflow-x-auto rounded-lg border">
      <table className="w-full min-w-2xl table-fixed text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5">
        <thead className="text-quiet text-xs [&_th]:font-medium">
          <tr>
            <th scope="col" className="w-10">
              <span className="sr-only">Select</span>
            </th>
            <th scope="col">Question</th>
            <th scope="col" className="w-1/5">
              Answer
            </th>
            <th scope="col" className="w-[28%]">
              Supporting sentence
            </th>
            <th scope="col" className="w-28">
              Status
            </th>
          </tr>
        </thead>
        {cases.map((listed) => (
          <CaseRows key={listed.id} listed={listed} {...shared} />
        ))}
      </table>
    </div>
  );
}

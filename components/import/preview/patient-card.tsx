import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { cohortApi, type PatientPreview } from '@/lib/contracts/cohort';
import type { PatientChoices } from '@/lib/domain/cohort/cohort';
import { Button } from '../../ui/button';
import { CARD_CLASS } from '../../ui/layout';
import { Badge, ErrorNotice, Notice } from '../../ui/notice';
import { count, interval } from '../../ui/wording';
import { ExamTile } from './exam-tile';

function CaseLine({
  found,
  keys,
}: {
  found: PatientPreview['cases'][number];
  keys: (string | null)[];
}): ReactNode {
  const { baseline, followup, intervalDays, reports, items, known, warnings } = found;
  const [from, to] = [baseline, followup].map((key) => keys.indexOf(key) + 1);
  const facts = [
    baseline
      ? `Exam ${from} (baseline) → exam ${to} (follow-up)`
      : followup
        ? `Exam ${to} alone`
        : 'Text only',
    baseline && interval(intervalDays),
    reports > 0 && count(reports, 'report'),
    items > 0 && count(items, 'item'),
  ];
  return (
    <li className="grid gap-1">
      <p>
        {facts.filter(Boolean).join(' · ')} {known && <Badge>Already a case</Badge>}
      </p>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
    </li>
  );
}

export function PatientCard({ importId, patient }: { importId: string; patient: PatientPreview }): ReactNode {
  const { sourceId, exams, cases, notes, orderFixed, needsOrder, warnings } = patient;
  const action = useAction(cohortApi.choose);
  const choose = (choices: PatientChoices): void => action.mutate({ importId, sourceId, choices });
  const keys = exams.map(({ key }) => key);
  return (
    <article aria-label={sourceId} className={clsx(CARD_CLASS, 'grid gap-3')}>
      <div className="flex min-h-7 items-center gap-3">
        <h3 className="written font-semibold">{sourceId}</h3>
        {notes > 0 && <Badge>{count(notes, 'clinical note')}</Badge>}
        {needsOrder && (
          <>
            <Badge warn>Dates do not tell: is the earliest exam first?</Badge>
            <Button small onClick={() => choose({ order: keys })}>
              Confirm this order
            </Button>
          </>
        )}
      </div>
      <ol className="grid gap-3 empty:hidden md:grid-cols-2">
        {exams.map((exam, n) => (
          <ExamTile
            key={exam.key}
            importId={importId}
            exam={exam}
            number={n + 1}
            choose={choose}
            moveEarlier={
              !orderFixed && n > 0
                ? () => choose({ order: keys.with(n, keys[n - 1]).with(n - 1, exam.key) })
                : null
            }
          />
        ))}
      </ol>
      <ul className="grid gap-2 empty:hidden">
        {cases.map((found, n) => (
          <CaseLine key={n} found={found} keys={keys} />
        ))}
      </ul>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
      <ErrorNotice error={action.error} />
    </article>
  );
}

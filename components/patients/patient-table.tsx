import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import type { ExclusionCounts } from '@/lib/contracts/cohort';
import { requestFor } from '@/lib/contracts/endpoint';
import { PATIENT_ROWS_PER_PAGE, patientsApi, type PatientRow } from '@/lib/contracts/patients';
import { EXCLUSION_LABELS } from '@/lib/domain/cohort/cohort';
import { Exclusions } from '../import/figures';
import { Button, buttonClass } from '../ui/button';
import { fieldsOf, INPUT_CLASS } from '../ui/field';
import { Section, Table } from '../ui/layout';
import { Badge, ErrorNotice } from '../ui/notice';
import { Pager } from '../ui/pager';
import { count } from '../ui/wording';
import { TurnRound } from './turn-round';

function Row({
  studyId,
  patient,
  onWithdraw,
}: {
  studyId: string;
  patient: PatientRow;
  onWithdraw(): void;
}): ReactNode {
  const { pseudonym, key, split, exams, cases, clinicalNotes } = patient;
  return (
    <tr className="align-top">
      <th scope="row" className="font-medium">
        {pseudonym}
      </th>
      {key && <td className="written">{key.sourceId}</td>}
      {key && <td className="tabular-nums">{key.dateShiftDays} days</td>}
      <td className="written">{split}</td>
      <td>
        {exams.map(({ date, scanVersion, excluded }, n) => (
          <p key={n} className="tabular-nums">
            {date ?? 'No date'}{' '}
            {excluded && <Badge>Left out: {EXCLUSION_LABELS[excluded].toLowerCase()}</Badge>}
            {!excluded && scanVersion === null && <Badge>No scan</Badge>}
            {scanVersion !== null && scanVersion > 1 && <Badge warn>Scan version {scanVersion}</Badge>}
          </p>
        ))}
      </td>
      <td>
        {cases.map(({ id, label, flaggedReads, followupExamId }) => (
          <p key={label}>
            {label} {flaggedReads > 0 && <Badge warn>{count(flaggedReads, 'read')} flagged</Badge>}{' '}
            {followupExamId && (
              <TurnRound studyId={studyId} caseId={id} label={label} followupExamId={followupExamId} />
            )}
          </p>
        ))}
      </td>
      <td className="tabular-nums">{clinicalNotes || ''}</td>
      <td className="text-right">
        <Button small tone="quiet" aria-label={`Withdraw ${pseudonym}`} onClick={onWithdraw}>
          Withdraw…
        </Button>
      </td>
    </tr>
  );
}

export function PatientTable({
  studyId,
  exclusions,
  onWithdraw,
}: {
  studyId: string;
  exclusions: ExclusionCounts;
  onWithdraw(pseudonym: string): void;
}): ReactNode {
  const [view, setView] = useState({ page: 1, search: '', withKey: false });
  // Each look at the key is audited, so it is not fetched again unasked.
  const { data, error } = useApi(
    patientsApi.list,
    { studyId, ...view },
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false },
  );
  const showsKey = Boolean(data?.patients[0]?.key);
  const action = (
    <div className="flex gap-2">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          setView({ ...view, page: 1, search: fieldsOf(event.currentTarget).search });
        }}
      >
        <input
          type="search"
          name="search"
          aria-label="Find a patient"
          placeholder={view.withKey ? 'Pseudonym or source id' : 'Pseudonym'}
          autoComplete="off"
          className={`${INPUT_CLASS} w-60`}
        />
      </form>
      {showsKey && (
        <a href={requestFor(patientsApi.keyTable, { studyId }).url} download className={buttonClass()}>
          Download the key table
        </a>
      )}
      <Button aria-pressed={view.withKey} onClick={() => setView({ ...view, withKey: !view.withKey })}>
        Show the key
      </Button>
    </div>
  );
  return (
    <Section title={data ? count(data.total, 'patient') : 'Patients'} action={action}>
      <ErrorNotice error={error} />
      <Exclusions counts={exclusions} />
      {data && (
        <>
          <Table
            head={[
              'Pseudonym',
              ...(showsKey ? ['Source id', 'Date shift'] : []),
              'Split',
              'Exams, with shifted dates',
              'Cases',
              'Clinical notes',
              <span key="actions" className="sr-only">
                Actions
              </span>,
            ]}
          >
            {data.patients.map((patient) => (
              <Row
                key={patient.pseudonym}
                studyId={studyId}
                patient={patient}
                onWithdraw={() => onWithdraw(patient.pseudonym)}
              />
            ))}
          </Table>
          <Pager
            page={view.page}
            total={data.total}
            perPage={PATIENT_ROWS_PER_PAGE}
            onPage={(page) => setView({ ...view, page })}
          />
        </>
      )}
      <p className="text-quiet text-xs">
        The key leads from a pseudonym back to the patient. Only a PI can see it, and each look is recorded.
        If you also read in this study, looking locks your reads.
      </p>
    </Section>
  );
}

import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { cohortApi, PATIENTS_PER_PAGE, type PatientFilter, type Preview } from '@/lib/contracts/cohort';
import { Choices, type Choice } from '../../ui/choices';
import { Empty, Section } from '../../ui/layout';
import { Loaded } from '../../ui/loaded';
import { Pager } from '../../ui/pager';
import { PatientCard } from './patient-card';

export function PatientList({ importId, preview }: { importId: string; preview: Preview }): ReactNode {
  const [{ filter, page }, setPlace] = useState({ filter: 'all' as PatientFilter, page: 1 });
  const query = useApi(
    cohortApi.patients,
    { importId, filter, page },
    { placeholderData: keepPreviousData, retry: false },
  );
  const filters: Choice<PatientFilter>[] = [
    { value: 'all', label: 'All' },
    { value: 'needOrder', label: `Order to confirm (${preview.needOrder})` },
    { value: 'withWarnings', label: `With warnings (${preview.withWarnings})` },
    { value: 'excluded', label: 'With exams left out' },
  ];
  return (
    <Section
      title="Patients"
      action={
        <Choices
          label="Show"
          choices={filters}
          value={filter}
          onChoose={(chosen) => setPlace({ filter: chosen, page: 1 })}
        />
      }
    >
      <Loaded query={query}>
        {({ patients, total }) => (
          <>
            {patients.length === 0 && (
              <Empty>
                {preview.patients === 0
                  ? 'No patient was found. Check the tables and what was set aside.'
                  : 'There are none of these.'}
              </Empty>
            )}
            {patients.map((patient) => (
              <PatientCard key={patient.sourceId} importId={importId} patient={patient} />
            ))}
            <Pager
              page={page}
              total={total}
              perPage={PATIENTS_PER_PAGE}
              onPage={(next) => setPlace({ filter, page: next })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}

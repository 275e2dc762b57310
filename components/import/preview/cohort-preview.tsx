import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { cohortApi, type CohortOptions, type Preview } from '@/lib/contracts/cohort';
import { PAIRING_LABELS, PAIRINGS } from '@/lib/domain/cohort/cohort';
import { Button } from '../../ui/button';
import { INPUT_CLASS } from '../../ui/field';
import { CARD_CLASS, Section } from '../../ui/layout';
import { Loaded } from '../../ui/loaded';
import { ErrorNotice, Notice } from '../../ui/notice';
import { count } from '../../ui/wording';
import { Exclusions, Figures } from '../figures';
import { CancelButton } from '../import-status';
import { Tick } from '../../ui/controls';
import { WhatIsKept } from '../what-is-kept';
import { PatientList } from './patient-list';
import { SetAside } from './set-aside';
import { TableCard } from './table-card';

function Rules({
  preview,
  onChange,
}: {
  preview: Preview;
  onChange(changes: Partial<CohortOptions>): void;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
      <label className="flex items-center gap-2">
        Pairs
        <select
          className={INPUT_CLASS}
          value={preview.options.pairing ?? ''}
          onChange={({ target }) =>
            onChange({ pairing: PAIRINGS.find((pairing) => pairing === target.value) })
          }
        >
          <option value="">As tables list them, or else each exam with the next</option>
          {PAIRINGS.map((pairing) => (
            <option key={pairing} value={pairing}>
              {PAIRING_LABELS[pairing]}
            </option>
          ))}
        </select>
      </label>
      <Tick
        label="Keep patients with one exam"
        value={preview.singles}
        onChange={(singles) => onChange({ singles })}
      />
      {preview.tables.some(({ role }) => role === 'text') && (
        <Tick
          label="Make cases of text whose scans are absent"
          value={preview.textOnly}
          onChange={(textOnly) => onChange({ textOnly })}
        />
      )}
    </div>
  );
}

function Commit({
  importId,
  preview,
  busy,
}: {
  importId: string;
  preview: Preview;
  busy: boolean;
}): ReactNode {
  const commit = useAction(cohortApi.commit);
  const [confirmOrder, setConfirmOrder] = useState(false);
  const { needOrder, patients, cases, tables } = preview;
  const hasProblem = tables.some(({ problem }) => problem);
  return (
    <div className="border-line bg-page sticky bottom-0 z-10 grid gap-2 border-t py-3">
      <ErrorNotice error={commit.error} />
      <div className="flex items-center gap-4">
        <Button
          tone="primary"
          disabled={
            busy || commit.isPending || patients === 0 || hasProblem || (needOrder > 0 && !confirmOrder)
          }
          onClick={() => commit.mutate({ importId, confirmOrder })}
        >
          Import {count(cases, 'case')}
        </Button>
        <div className="flex-1">
          {hasProblem ? (
            <span className="text-bad">A table has a fault. Map its columns, or leave it out.</span>
          ) : (
            needOrder > 0 && (
              <Tick
                label={`The order shown is right for the ${count(needOrder, 'patient')} without dates. A reversal turns NEW into RESOLVED.`}
                value={confirmOrder}
                onChange={setConfirmOrder}
              />
            )
          )}
        </div>
        <CancelButton importId={importId}>Discard</CancelButton>
      </div>
    </div>
  );
}

export function CohortPreview({ importId }: { importId: string }): ReactNode {
  const query = useApi(cohortApi.preview, { importId }, { retry: false });
  const setOptions = useAction(cohortApi.setOptions);
  return (
    <Loaded query={query}>
      {(preview) => {
        const { patients, cases, scans, skipped, damaged, tables, options } = preview;
        const change = (changes: Partial<CohortOptions>): void =>
          setOptions.mutate({ importId, options: { ...options, ...changes } });
        return (
          <>
            <Section title="Check the cohort">
              <fieldset disabled={setOptions.isPending} className={clsx(CARD_CLASS, 'grid min-w-0 gap-3')}>
                <Figures
                  figures={[
                    ['Patients', patients],
                    ['Cases', cases],
                    ['Scans found', scans],
                    ['Files set aside', skipped],
                  ]}
                />
                <Rules preview={preview} onChange={change} />
                <Exclusions counts={preview.exclusions} />
                <ErrorNotice error={setOptions.error} />
              </fieldset>
              {damaged > 0 && (
                <Notice tone="warn">
                  Damaged, and refused: {count(damaged, 'file')}. A patient may lack an exam because of it.
                </Notice>
              )}
              {skipped > 0 && <SetAside importId={importId} total={skipped} open={damaged > 0} />}
              {tables.map((table) => (
                <TableCard key={JSON.stringify(table)} table={table} options={options} onChange={change} />
              ))}
            </Section>
            <PatientList importId={importId} preview={preview} />
            <WhatIsKept />
            <Commit importId={importId} preview={preview} busy={setOptions.isPending} />
          </>
        );
      }}
    </Loaded>
  );
}

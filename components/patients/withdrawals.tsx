import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { importsApi } from '@/lib/contracts/imports';
import {
  WITHDRAWAL_REASON_LABELS,
  withdrawalsApi,
  WITHDRAWALS_PER_PAGE,
  type Withdrawal,
} from '@/lib/contracts/withdrawals';
import { Button, buttonClass } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Section, Table } from '../ui/layout';
import { Badge, ErrorNotice } from '../ui/notice';
import { Pager } from '../ui/pager';
import { count, moment } from '../ui/wording';

const POLL_MS = 3000;

function Confirmed(props: {
  label: string;
  title: string;
  error: Error | null;
  onConfirm(): void;
  children: ReactNode;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small aria-label={`${props.label}: ${props.title}`} onClick={() => setOpen(true)}>
        {props.label}…
      </Button>
      <Dialog title={props.title} open={isOpen} onClose={() => setOpen(false)}>
        <p>{props.children}</p>
        <ErrorNotice error={props.error} />
        <Button tone="primary" className="justify-self-start" onClick={props.onConfirm}>
          {props.label}
        </Button>
      </Dialog>
    </>
  );
}

function Files({ withdrawal: { finishedAt, unfinishedImportIds } }: { withdrawal: Withdrawal }): ReactNode {
  const cancel = useAction(importsApi.cancel);
  if (finishedAt) return 'Erased';
  if (unfinishedImportIds.length === 0) return <Badge warn>Being erased</Badge>;
  const imports = count(unfinishedImportIds.length, 'unfinished import');
  return (
    <>
      <Badge warn>Waiting for {imports}</Badge>{' '}
      <Confirmed
        label="Cancel and delete"
        title={imports}
        error={cancel.error}
        onConfirm={() => unfinishedImportIds.forEach((importId) => cancel.mutate({ importId }))}
      >
        An import that began before the withdrawal may hold this patient’s files. Finish it on the Import
        page, where it leaves them out, or cancel it here. Cancelling deletes all its uploads, and keeps the
        patients that it has stored.
      </Confirmed>
    </>
  );
}

function Row({ studyId, withdrawal }: { studyId: string; withdrawal: Withdrawal }): ReactNode {
  const { pseudonym, caseNumbers, reason, by, withdrawnAt, importAllowedAt } = withdrawal;
  const allow = useAction(withdrawalsApi.allowImport);
  return (
    <tr>
      <th scope="row" className="font-medium">
        {pseudonym}
      </th>
      <td className="tabular-nums">{caseNumbers.join(', ')}</td>
      <td>{WITHDRAWAL_REASON_LABELS[reason]}</td>
      <td className="written">
        {moment(withdrawnAt)} · {by ?? 'Command line'}
      </td>
      <td>
        <Files withdrawal={withdrawal} />
      </td>
      <td>
        {importAllowedAt ? (
          `Allowed since ${moment(importAllowedAt)}`
        ) : (
          <>
            Left out{' '}
            <Confirmed
              label="Allow"
              title={`Import ${pseudonym} again`}
              error={allow.error}
              onConfirm={() => allow.mutate({ studyId, pseudonym })}
            >
              Do this if the patient has consented again, or if you withdrew them to mend an import. The next
              import that holds them adds them under a new pseudonym. Nothing that was erased comes back.
            </Confirmed>
          </>
        )}
      </td>
    </tr>
  );
}

export function Withdrawals({ studyId }: { studyId: string }): ReactNode {
  const [page, setPage] = useState(1);
  const { data } = useApi(
    withdrawalsApi.list,
    { studyId, page },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) =>
        state.data?.withdrawals.some(({ finishedAt }) => !finishedAt) ? POLL_MS : false,
    },
  );
  if (!data?.total) return null;
  const record = (
    <a href={requestFor(withdrawalsApi.ledger, { studyId }).url} download className={buttonClass()}>
      Download the record
    </a>
  );
  return (
    <Section title={count(data.total, 'withdrawn patient')} action={record}>
      <Table head={['Pseudonym', 'Cases', 'Reason', 'Withdrawn', 'Files', 'In later imports']}>
        {data.withdrawals.map((withdrawal) => (
          <Row key={withdrawal.pseudonym} studyId={studyId} withdrawal={withdrawal} />
        ))}
      </Table>
      <Pager page={page} total={data.total} perPage={WITHDRAWALS_PER_PAGE} onPage={setPage} />
      <p className="text-quiet text-xs">
        The record names nobody. Keep a copy away from this server: with it, a restore from an older backup
        withdraws them again.
      </p>
    </Section>
  );
}

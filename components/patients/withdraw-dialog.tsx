import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import {
  WITHDRAWAL_REASON_LABELS,
  WITHDRAWAL_REASONS,
  withdrawalsApi,
  type WithdrawalPreview,
  type WithdrawalReason,
} from '@/lib/contracts/withdrawals';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Choices } from '../ui/choices';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';

const REASONS = WITHDRAWAL_REASONS.map((value) => ({ value, label: WITHDRAWAL_REASON_LABELS[value] }));

const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);
const counted = (...parts: [number, string][]): string =>
  listed(parts.flatMap(([n, noun]) => (n > 0 ? count(n, noun) : [])));
const numbered = (noun: string, numbers: number[]): string =>
  numbers.length > 0 ? `${noun}${numbers.length > 1 ? 's' : ''} ${listed(numbers.map(String))}` : '';

function Lines({ title, lines }: { title: string; lines: (string | false)[] }): ReactNode {
  return (
    <div>
      <h3 className="font-medium">{title}</h3>
      <ul className="list-disc pl-5">{lines.map((line) => line && <li key={line}>{line}</li>)}</ul>
    </div>
  );
}

function Consequences({ preview: of }: { preview: WithdrawalPreview }): ReactNode {
  const elsewhere = of.sameScans.map((other) =>
    other ? `${other.pseudonym} in “${other.study}”` : 'a patient in a study of which you are no PI',
  );
  return (
    <>
      <Lines
        title="Erased for good"
        lines={[
          numbered('Case', of.caseNumbers),
          counted([of.scans, 'scan'], [of.maskSets, 'mask set']),
          counted(
            [of.sourceReports, 'source report'],
            [of.items, 'item'],
            [of.clinicalNotes, 'clinical note'],
          ),
          counted(
            [of.submittedReads, 'submitted read'],
            [of.unfinishedReads, 'unfinished read'],
            [of.decisions, 'decision'],
          ),
          'Their line in the key table, and all that models said of them',
        ]}
      />
      <Lines
        title="What follows"
        lines={[
          of.releases.length > 0 &&
            `${numbered('Release', of.releases)} will lose them, and be marked as amended.`,
          of.runs > 0 && `${count(of.runs, 'leaderboard run')} will be scored without them.`,
          'The notes of earlier imports are cleared, since they may name the patient.',
          'Exports and backups that were made before still hold the patient.',
        ]}
      />
      {elsewhere.length > 0 && (
        <Notice tone="warn">
          The same scans stay on this server, as those of {listed([...new Set(elsewhere)])}. If that is this
          person, they must be withdrawn there too.
        </Notice>
      )}
      {of.unfinishedImports > 0 && (
        <Notice tone="warn">
          The study has {count(of.unfinishedImports, 'unfinished import')}. Any files of this patient there go
          when it ends or is cancelled.
        </Notice>
      )}
    </>
  );
}

export function WithdrawDialog({ pseudonym, onClose }: { pseudonym: string; onClose(): void }): ReactNode {
  const { id: studyId, isDemo } = useStudy();
  const [reason, setReason] = useState<WithdrawalReason | null>(null);
  const [confirm, setConfirm] = useState('');
  const withdraw = useAction(withdrawalsApi.withdraw, onClose);
  // Once it is asked for, there is no patient left to look at again.
  const query = useApi(
    withdrawalsApi.preview,
    { studyId, pseudonym },
    { gcTime: 0, enabled: withdraw.isIdle },
  );
  const isConfirmed = confirm.trim().toUpperCase() === pseudonym.toUpperCase();
  return (
    <Dialog title={`Withdraw ${pseudonym}`} open onClose={onClose}>
      <Loaded query={query}>
        {(preview) => (
          <form
            className="grid gap-3"
            onSubmit={(event) => {
              event.preventDefault();
              if (reason) withdraw.mutate({ studyId, pseudonym, reason, confirm });
            }}
          >
            <Consequences preview={preview} />
            <div className="grid gap-1">
              <p className="font-medium">Reason, for the audit trail</p>
              <Choices label="Reason" choices={REASONS} value={reason} onChoose={setReason} />
            </div>
            {isDemo && <Notice>The demo’s patients are synthetic, and stay.</Notice>}
            <ErrorNotice error={withdraw.error} />
            <div className="grid grid-cols-[1fr_auto] items-end gap-3">
              <Field
                label={`This cannot be undone. To confirm, type ${pseudonym}`}
                autoComplete="off"
                spellCheck={false}
                value={confirm}
                onChange={(event) => setConfirm(event.target.value)}
              />
              <Button
                type="submit"
                tone="primary"
                disabled={isDemo || !reason || !isConfirmed || withdraw.isPending}
              >
                {withdraw.isPending ? 'Erasing…' : 'Withdraw and erase'}
              </Button>
            </div>
          </form>
        )}
      </Loaded>
    </Dialog>
  );
}

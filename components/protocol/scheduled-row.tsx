import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { setupApi, type ScheduledRead } from '@/lib/contracts/setup';
import { FLAG_REASON_LABELS, PURPOSE_LABELS } from '@/lib/domain/study/design';
import { PLANT_KIND_LABELS } from '@/lib/domain/study/planted';
import { PI_REOPEN_REASONS } from '@/lib/domain/study/reopening';
import { ReopenDialog } from '../review/reopen-dialog';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Badge } from '../ui/notice';
import { ReadStateTag } from '../ui/read-state';

export function duration(seconds: number): string {
  if (seconds < 60) return seconds === 0 ? '—' : `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const WITHDRAWALS = { skipped: 'Skipped', readerLeft: 'Reader left' };

export const SCHEDULE_HEAD = [
  'Case',
  'Reader',
  'Purpose',
  'State',
  'Active time',
  'Version',
  <span key="actions" className="sr-only">
    Actions
  </span>,
];

export function ScheduledRow({ read }: { read: ScheduledRead }): ReactNode {
  const { planted, flag, withdrawal } = read;
  const studyId = useStudy().id;
  const [isAsking, setAsking] = useState(false);
  const reopen = useAction(setupApi.reopen, () => setAsking(false));
  return (
    <tr className="align-top">
      <th scope="row" className="whitespace-nowrap">
        <Link
          href={`/studies/${studyId}/cases/${read.caseId}`}
          prefetch={false}
          className="text-accent font-medium hover:underline"
        >
          {read.caseLabel}
        </Link>
      </th>
      <td className="written">
        {read.readerName}
        {read.readerLabel && read.readerLabel !== read.caseLabel && (
          <span className="text-quiet block text-xs">Their {read.readerLabel}</span>
        )}
      </td>
      <td className="max-w-sm">
        {PURPOSE_LABELS[read.purpose]} {read.afterWashout && <Badge>Second session</Badge>}
        {planted && (
          <p className="text-quiet written text-xs">
            {PLANT_KIND_LABELS[planted.kind]}: <del>{planted.before}</del>{' '}
            {planted.after && <ins className="text-ink no-underline">{planted.after}</ins>}
          </p>
        )}
      </td>
      <td className="max-w-xs">
        {withdrawal ? (
          <span className="text-quiet">{WITHDRAWALS[withdrawal]}</span>
        ) : (
          <ReadStateTag state={read.state} />
        )}{' '}
        {read.modelShown && <Badge>DeltaMed shown</Badge>}
        {flag && (
          <p className="text-warn written text-xs">
            {[FLAG_REASON_LABELS[flag.reason], flag.note].filter(Boolean).join(': ')}
          </p>
        )}
      </td>
      <td className="whitespace-nowrap tabular-nums">{duration(read.activeSeconds)}</td>
      <td>{read.version}</td>
      <td className="py-1!">
        {read.canReopen && (
          <Button small tone="quiet" onClick={() => setAsking(true)}>
            Reopen
          </Button>
        )}
        <ReopenDialog
          open={isAsking}
          reasons={PI_REOPEN_REASONS}
          state={reopen}
          onReason={(reason) => reopen.mutate({ studyId, assignmentId: read.id, reason })}
          onClose={() => setAsking(false)}
        />
      </td>
    </tr>
  );
}

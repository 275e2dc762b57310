'use client';

import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { readingApi, type Worklist, type WorklistEntry } from '@/lib/contracts/reading';
import type { ReaderRole } from '@/lib/domain/study/roles';
import { readHref } from '../review/read-href';
import { JudgingInvitation } from '../leaderboard/judging-invitation';
import { Button, buttonClass } from '../ui/button';
import { CARD_CLASS, Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice, Notice } from '../ui/notice';
import { ReadStateTag } from '../ui/read-state';
import { count, interval, moment } from '../ui/wording';
import { Pager } from '../ui/pager';
import { useStudy } from './study-layout';

function NextAction({ worklist, role }: { worklist: Worklist; role: ReaderRole }): ReactNode {
  const { assignments, nextAssignmentId, canClaim, progress, resumesAt } = worklist;
  const studyId = useStudy().id;
  const router = useRouter();
  const claim = useAction(
    readingApi.claim,
    (taken) => taken.nextAssignmentId && router.push(readHref(role, taken.nextAssignmentId)),
  );
  if (nextAssignmentId) {
    const isBegun = assignments.some(({ id, state }) => id === nextAssignmentId && state === 'started');
    return (
      <Link href={readHref(role, nextAssignmentId)} className={buttonClass('primary')}>
        {isBegun ? 'Continue reading' : 'Start reading'}
      </Link>
    );
  }
  if (canClaim) {
    return (
      <div className="flex items-center gap-3">
        <ErrorNotice error={claim.error} />
        <Button tone="primary" disabled={claim.isPending} onClick={() => claim.mutate({ studyId })}>
          Take the next case
        </Button>
      </div>
    );
  }
  return !resumesAt && progress.total > 0 && <p className="text-good">You have read every case.</p>;
}

function Row({ entry, role }: { entry: WorklistEntry; role: ReaderRole }): ReactNode {
  const { id, label, state, intervalDays, savedAt } = entry;
  return (
    <tr>
      <th scope="row" className="font-medium">
        <span className="flex items-center gap-2">
          {entry.isClosed ? (
            label
          ) : (
            <Link href={readHref(role, id)} prefetch={false} className="text-accent hover:underline">
              {label}
            </Link>
          )}
          {entry.isCalibration && <Badge>Calibration</Badge>}
          {entry.isFlagged && <Badge warn>Flagged</Badge>}
        </span>
      </th>
      {intervalDays !== undefined && <td>{interval(intervalDays)}</td>}
      <td>
        <ReadStateTag state={state} />
      </td>
      <td className="text-quiet">{moment(savedAt)}</td>
    </tr>
  );
}

export function WorklistPage(): ReactNode {
  const study = useStudy();
  const role = study.roles.includes('annotator') ? 'annotator' : 'physician';
  const [page, setPage] = useState(1);
  // Never from memory: its first link must not lead to a case that was just submitted.
  const query = useApi(
    readingApi.worklist,
    { studyId: study.id, page },
    { gcTime: 0, placeholderData: keepPreviousData },
  );
  const { refetch } = query;
  useEffect(() => void refetch({ cancelRefetch: false }), [refetch, study.cases]);
  return (
    <Loaded query={query}>
      {(worklist) => {
        const { assignments, progress, pages, skipped, resumesAt, instructions, canClaim } = worklist;
        const hasIntervals = assignments.some(({ intervalDays }) => intervalDays !== undefined);
        const unlisted = pages === 1 ? progress.total - assignments.length : 0;
        return (
          <>
            {instructions && <p className={`${CARD_CLASS} written`}>{instructions}</p>}
            {study.roles.includes('physician') && <JudgingInvitation studyId={study.id} />}
            {worklist.hasSeenTooMuch && (
              <Notice>
                Some cases are not given to you, because you have already seen others’ reads or the answers.
              </Notice>
            )}
            {resumesAt && (
              <Notice>Your first session is done. The second opens on {moment(resumesAt)}.</Notice>
            )}
            {progress.total === 0 && !canClaim ? (
              <Empty>
                {study.casesComing
                  ? 'The first case is on its way.'
                  : 'No case is assigned to you yet. Cases appear here once the PI assigns them; if you expected some, ask the PI.'}
              </Empty>
            ) : (
              <Section
                title={`${progress.submitted} of ${progress.total} submitted${skipped ? `, ${skipped} skipped` : ''}`}
                action={<NextAction worklist={worklist} role={role} />}
              >
                {assignments.length > 0 && (
                  <Table head={['Case', ...(hasIntervals ? ['Scans'] : []), 'State', 'Last saved']}>
                    {assignments.map((entry) => (
                      <Row key={entry.id} entry={entry} role={role} />
                    ))}
                  </Table>
                )}
                {unlisted > 0 && (
                  <p className="text-quiet">{count(unlisted, 'more case')} will follow, one at a time.</p>
                )}
                <Pager page={page} total={pages} perPage={1} onPage={setPage} />
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

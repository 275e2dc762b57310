import Link from 'next/link';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { judgingApi } from '@/lib/contracts/judging';
import { judgesBlind } from '@/lib/domain/leaderboard/tally';
import { useStudy } from '../studies/study-layout';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';

/** Nothing, unless answers wait for this physician. */
export function JudgingInvitation({ studyId }: { studyId: string }): ReactNode {
  const { left = 0 } =
    useApi(judgingApi.progress, { studyId }, { enabled: judgesBlind(useStudy().roles) }).data ?? {};
  if (left === 0) return null;
  return (
    <Notice>
      <Link href={`/studies/${studyId}/judging`} prefetch={false} className="text-accent underline">
        Judge {count(left, 'answer')}
      </Link>
      , once your own reads are submitted. You will see the reference answers, so your reads then become
      final.
    </Notice>
  );
}

import { createContext, useContext, type ComponentProps, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { leaderboardApi, type ScoredUnit } from '@/lib/contracts/leaderboard';
import { useUser } from '../account/signed-in';
import { Button } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import type { UnitViewProps } from './benchmark-view';

export const JudgedUnit = createContext<{ studyId: string; runId: string; unit: ScoredUnit } | null>(null);

/** Pressing one's own choice again takes it back. */
export function Overrule({
  part = '',
  label,
  choices,
}: ComponentProps<UnitViewProps['Overrule']>): ReactNode {
  const judged = useContext(JudgedUnit);
  const userId = useUser().id;
  const judge = useAction(leaderboardApi.judge);
  if (!judged) return null;
  const { studyId, runId, unit } = judged;
  const own = unit.judgements.find(
    (each) => each.isPerson && !each.isBlind && each.judge === userId && each.part === part,
  )?.value;
  return (
    <div role="group" aria-label={label} className="flex flex-wrap items-center gap-1">
      {choices.map(({ value, label: word }) => (
        <Button
          key={value}
          small
          aria-pressed={own === value}
          disabled={judge.isPending}
          onClick={() =>
            judge.mutate({
              studyId,
              runId,
              predictionId: unit.predictionId,
              part,
              value: own === value ? null : value,
            })
          }
        >
          {word}
        </Button>
      ))}
      <ErrorNotice error={judge.error} />
    </div>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { BUILT_IN_JUDGE, VOTE_CHOICES, voteOf } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import type {
  SpatialDetail,
  SpatialPrediction,
  SpatialReference,
} from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import { WithSides } from '../curation/support';
import type { UnitViewProps } from '../leaderboard/benchmark-view';
import { Badge } from '../ui/notice';

export function SpatialUnit({
  reference,
  prediction,
  detail: { builtIn, text },
  judgements,
  Overrule,
}: UnitViewProps<SpatialReference, SpatialPrediction, SpatialDetail>): ReactNode {
  const votes = judgements.map((each) => ({
    name: each.isBlind ? 'A physician, blind' : each.isPerson ? 'An open ruling' : each.judge,
    isCorrect: voteOf(each),
    reason: each.note,
  }));
  if (builtIn && !votes.some(({ name }) => name === BUILT_IN_JUDGE))
    votes.push({ name: BUILT_IN_JUDGE, ...builtIn });
  const scores = text
    ? Object.entries({ 'ROUGE-L': text.rougeL, METEOR: text.meteor, SBERT: text.sbert })
    : [];
  return (
    <div className="grid gap-3 lg:grid-cols-2">
      <div className="grid content-start gap-2">
        <p className="written font-semibold">{reference.question}</p>
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1">
          <dt className="text-quiet">Reference</dt>
          <dd className="written">
            <WithSides text={reference.answer} />
          </dd>
          <dt className="text-quiet">Prediction</dt>
          <dd className="written max-h-40 overflow-y-auto">
            {prediction?.text ? (
              <WithSides text={prediction.text} />
            ) : (
              <span className="text-quiet">None</span>
            )}
          </dd>
        </dl>
        <div className="flex flex-wrap gap-1">
          {reference.categories.map((name) => (
            <Badge key={name}>{name}</Badge>
          ))}
        </div>
      </div>
      <div className="grid content-start gap-2">
        <ul aria-label="Votes" className="grid gap-1">
          {votes.map(({ name, isCorrect, reason }, place) => (
            <li key={place} className="written">
              <span
                className={clsx(
                  'font-semibold',
                  isCorrect === null ? 'text-warn' : isCorrect ? 'text-good' : 'text-bad',
                )}
              >
                {isCorrect === null ? 'Undecided' : isCorrect ? 'Correct' : 'Wrong'}
              </span>{' '}
              · {name} <span className="text-quiet text-xs">{reason}</span>
            </li>
          ))}
        </ul>
        <p className="text-quiet text-xs tabular-nums">
          {scores
            .flatMap(([name, score]) => (score === null ? [] : `${name} ${score.toFixed(3)}`))
            .join(' · ')}
        </p>
        <Overrule label="Your vote" choices={VOTE_CHOICES} />
      </div>
    </div>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TUMOR_FORM_LABELS } from '@/lib/domain/benchmarks/tumorvqa/question';
import type {
  QuestionScore,
  TumorPrediction,
  TumorReference,
} from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import { LEVEL_LABELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import type { BenchmarkView, UnitViewProps } from '../leaderboard/benchmark-view';
import { ChainPanel } from './chain-panel';
import { OptionList } from './option-list';

const VERDICTS = [
  { value: 1, label: 'Right' },
  { value: 0, label: 'Wrong' },
];

function outcomeOf({ read, score, isPass, number, footing }: QuestionScore): string {
  const verdict =
    read === null
      ? 'No answer could be read.'
      : number
        ? `Read as ${read}: relative accuracy ${score.toFixed(2)}.`
        : isPass
          ? 'Right.'
          : 'Wrong.';
  return isPass || footing === null || footing === 'sound'
    ? verdict
    : `${verdict} It also failed at ${footing} on this subject.`;
}

function TumorUnit(props: UnitViewProps<TumorReference, TumorPrediction, QuestionScore | null>): ReactNode {
  const { reference, prediction, detail, Overrule } = props;
  const { content, answer, letters, reasoning } = reference;
  return (
    <div className="grid gap-2">
      <p className="text-quiet written text-xs">
        {[LEVEL_LABELS[content.level], content.subtype, detail && TUMOR_FORM_LABELS[detail.form]]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {detail?.form === 'choice' && (
        <OptionList options={content.options} right={letters} chosen={detail.read?.split(',')} />
      )}
      <dl className="grid grid-cols-2 gap-3">
        <div>
          <dt className="text-quiet text-xs">Reference</dt>
          <dd className="written">
            {answer ?? letters.join(', ')}{' '}
            {reasoning && <span className="text-quiet block text-xs">{reasoning}</span>}
          </dd>
        </div>
        <div>
          <dt className="text-quiet text-xs">Reply</dt>
          <dd className="written max-h-40 overflow-y-auto">{prediction?.reply ?? 'None'}</dd>
          {prediction && (
            <dd
              className={clsx('text-xs', detail ? (detail.isPass ? 'text-good' : 'text-bad') : 'text-quiet')}
            >
              {detail ? outcomeOf(detail) : 'Not scored: the question has no usable reference in this form.'}
            </dd>
          )}
        </div>
      </dl>
      {prediction && detail && <Overrule label="Your verdict" choices={VERDICTS} />}
    </div>
  );
}

export const TUMOR_VIEW: BenchmarkView = { Unit: TumorUnit, Panel: ChainPanel };

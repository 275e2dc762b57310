import type { ReactNode } from 'react';
import { LIKERT_VALUES, type RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import type { Ratings } from '@/lib/domain/study/response';
import { Choices, type Choice } from '../ui/choices';

const YES_NO: Choice<boolean>[] = [
  { value: true, label: 'Yes', key: 'y' },
  { value: false, label: 'No', key: 'n' },
];

const anchored = (anchors: string[]): Choice<number>[] =>
  LIKERT_VALUES.map((value) => ({
    value,
    key: String(value),
    label: (
      <>
        <span className="border-edge group-aria-checked:border-accent group-aria-checked:bg-accent group-aria-checked:text-page grid size-5 shrink-0 place-content-center rounded-full border text-xs font-semibold">
          {value}
        </span>{' '}
        <span className="text-quiet group-aria-checked:text-white">{anchors[value - 1]}</span>
      </>
    ),
  }));

export function RubricForm(props: {
  rubric: RubricItem[];
  ratings: Ratings;
  onChange(ratings: Ratings): void;
}): ReactNode {
  const { rubric, ratings, onChange } = props;
  return rubric.map((item) => {
    const shared = {
      label: item.label,
      value: ratings[item.key] ?? null,
      onChoose: (rating: number | boolean) => onChange({ ...ratings, [item.key]: rating }),
    };
    return item.scale === 'likert' ? (
      <div key={item.key} className="grid gap-1">
        <h3 className="font-semibold">{item.label}</h3>
        <Choices<number | boolean> stacked choices={anchored(item.anchors)} {...shared} />
      </div>
    ) : (
      <div key={item.key} className="grid grid-cols-[1fr_auto] items-center gap-3">
        <div>
          <h3 className="font-semibold">{item.label}</h3>
          <p className="text-quiet text-xs">{item.question}</p>
        </div>
        <Choices<number | boolean> choices={YES_NO} {...shared} />
      </div>
    );
  });
}

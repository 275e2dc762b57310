import { mean, meanDifference, type Observation } from '@/lib/domain/agreement/means';
import {
  BLANK,
  countCell,
  decimal,
  percent,
  statisticCell,
  type Format,
  type LinkedTable,
  type Mention,
} from '../cells';
import { equalShare } from '@/lib/domain/agreement/measurements';
import { levelFormat, observationsOf } from '../rated-field';
import type { Answers, Read } from '../study-data';
import { comparedUnits, type View } from '../view';
import { describeTime } from './quality';
import { levelCell } from './validation';

type Row = LinkedTable['rows'][number];

/** The unaided or the aided side of the comparison. */
interface Arm {
  name: string;
  reads: Read[];
  answers: Answers[];
}

interface Sample {
  observations: Observation[];
  cases: () => Mention[];
}

function differenceCell(arms: Arm[], [unaided, aided]: Sample[], format: Format): Row['cells'][number] {
  const cases = (): Mention[] =>
    [unaided, aided].flatMap((sample, at) =>
      sample.cases().map((line) => ({ ...line, text: `${arms[at].name}: ${line.text}` })),
    );
  return statisticCell(meanDifference(aided.observations, unaided.observations), format, cases);
}

function meanRow(
  key: string,
  label: string,
  arms: Arm[],
  sampleOf: (arm: Arm) => Sample,
  format: Format,
): Row[] {
  const samples = arms.map(sampleOf);
  if (samples.some(({ observations }) => observations.length === 0)) return [];
  const cells = samples.map(({ observations, cases }) => {
    const found = mean(observations);
    // These are shares, counts and times, whose intervals stop at what is possible.
    const highest = format === percent ? 1 : Infinity;
    if (found.estimate !== null && found.ci)
      found.ci = [Math.max(0, found.ci[0]), Math.min(highest, found.ci[1])];
    return statisticCell(found, format, cases);
  });
  return [{ key, label, cells: [...cells, differenceCell(arms, samples, format)] }];
}

function rowsOf(view: View, arms: Arm[], isPaired: boolean): Row[] {
  const fields = new Map(arms.map((arm) => [arm, view.fieldsOf(arm.answers.map(({ ratings }) => ratings))]));
  const levels = view.fields
    .filter(({ rubric }) => rubric)
    .map((field): Row => {
      const ratings = arms.map((arm) => fields.get(arm)?.find(({ key }) => key === field.key)?.ratings ?? []);
      const samples = ratings.map((own) => ({
        observations: observationsOf(own),
        cases: () => view.mention(own),
      }));
      const cells = [
        ...ratings.map((own) => levelCell(view, field, own)),
        differenceCell(arms, samples, levelFormat(field)),
      ];
      return { key: field.key, label: field.label, cells };
    });
  const agreement = (arm: Arm): Sample => {
    const units = (fields.get(arm) ?? [])
      .filter(({ rubric }) => rubric)
      .flatMap(({ ratings }) => comparedUnits(ratings));
    const observations = units.map((own) => ({ value: equalShare(own), cluster: own[0].cluster }));
    return { observations, cases: () => view.mention(units.flat()) };
  };
  const added = ({ answers }: Arm): Sample => {
    const lists = answers.flatMap(({ eventLists }) =>
      eventLists.filter(({ subject }) => view.keeps(subject)),
    );
    return {
      observations: lists.map((list) => ({ value: list.added.length, cluster: list.read.case.patient })),
      cases: () =>
        lists.flatMap((list) =>
          view.mentionReads(
            [list.read],
            () => `added ${list.added.length}`,
            () => list.added.length > 0,
          ),
        ),
    };
  };
  const minutes = ({ reads }: Arm): Sample => {
    const timed = reads.filter(({ activeSeconds }) => activeSeconds > 0);
    const observations = timed.map((read) => ({
      value: read.activeSeconds / 60,
      cluster: read.case.patient,
    }));
    return { observations, cases: () => view.mentionReads(timed, describeTime) };
  };
  const counts = arms.map(({ reads }) =>
    countCell(reads.length, () => view.mentionReads(reads, describeTime)),
  );
  return [
    { key: 'reads', label: 'Reads', cells: [...counts, BLANK] },
    ...levels,
    ...meanRow(
      'pooled.agreement',
      'Exact agreement between readers, over the rubric',
      arms,
      agreement,
      percent,
    ),
    ...meanRow('events.added', 'Events added to a list', arms, added, decimal),
    // One read's time cannot be split into before and after.
    ...(isPaired ? [] : meanRow('time.minutes', 'Active minutes', arms, minutes, decimal)),
  ];
}

const COLUMNS = [
  { key: 'unaided', label: 'Unaided' },
  { key: 'aided', label: 'With DeltaMed' },
  { key: 'difference', label: 'Difference' },
];

export function beforeAndAfterTable(view: View): LinkedTable {
  const reads = view.counted.filter(({ deltaMed }) => deltaMed === 'after');
  const arms = [
    { name: 'Before', reads, answers: reads.map(({ findings }) => findings) },
    { name: 'After', reads, answers: reads.flatMap(({ findings }) => findings.revised ?? []) },
  ];
  return {
    id: 'beforeAndAfter',
    title: 'The same reads, before and after DeltaMed',
    notes: [
      'These readers locked their answers, saw DeltaMed, and could then revise. Every other table uses the locked answers.',
    ],
    warnings: [],
    rowHeading: 'Measure',
    columns: COLUMNS,
    rows: reads.length === 0 ? [] : rowsOf(view, arms, true),
  };
}

export function aidedTable(view: View): LinkedTable {
  const arms = [false, true].map((isAided) => {
    const reads = view.counted.filter(
      ({ role, deltaMed }) => role === 'physician' && (deltaMed === 'during') === isAided,
    );
    return { name: isAided ? 'Aided' : 'Unaided', reads, answers: reads.map(({ findings }) => findings) };
  });
  return {
    id: 'aided',
    title: 'Reads with DeltaMed and without',
    notes: [],
    warnings: [
      'Readers chose when to run DeltaMed, so a difference may come from the cases and not from the aid.',
    ],
    rowHeading: 'Measure',
    columns: COLUMNS,
    rows: arms[1].reads.length === 0 ? [] : rowsOf(view, arms, false),
  };
}

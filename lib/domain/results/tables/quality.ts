import { median } from '@/lib/domain/agreement/means';
import { groupBy } from '@/lib/domain/agreement/units';
import { PLANT_KIND_LABELS, PLANT_KINDS } from '@/lib/domain/study/planted';
import { BLANK, fractionCell, plural, type LinkedCell, type LinkedTable } from '../cells';
import type { Read } from '../study-data';
import { readerOf, type View } from '../view';

/** A read is implausibly fast under this share of the median time for each item, or under a second for each. */
const FAST_SHARE = 1 / 5;
const FEWEST_SECONDS = 1;

const isTimed = (read: Read): boolean => read.activeSeconds > 0 && read.findings.responseCount > 0;
const secondsPerItem = (read: Read): number => read.activeSeconds / read.findings.responseCount;

/** The yardstick is the whole study's reads in the same role, whatever the filter. */
export function fastReadTest({ study }: View): (read: Read) => boolean {
  const byRole = groupBy(study.reads.filter(isTimed), ({ role }) => role);
  const limits = new Map(
    [...byRole].map(([role, reads]) => [
      role,
      Math.max(FEWEST_SECONDS, FAST_SHARE * (median(reads.map(secondsPerItem)) ?? 0)),
    ]),
  );
  return (read) => isTimed(read) && secondsPerItem(read) < (limits.get(read.role) ?? 0);
}

const duration = (seconds: number): string =>
  seconds < 60
    ? `${Math.round(seconds)} s`
    : `${Math.floor(Math.round(seconds) / 60)} min ${Math.round(seconds) % 60} s`;

export const describeTime = (read: Read): string =>
  `${duration(read.activeSeconds)} for ${plural(read.findings.responseCount, 'item')}`;

function goldCell(view: View, all: Read[]): LinkedCell {
  const outcomesOf = ({ findings, case: { patient } }: Read): { value: number; cluster: string }[] =>
    findings.gold
      .filter(({ subject }) => view.keeps(subject))
      .flatMap(({ right, marked }) =>
        Array.from({ length: marked }, (_, at) => ({ value: Number(at < right), cluster: patient })),
      );
  const wrong = (read: Read): number => outcomesOf(read).filter(({ value }) => !value).length;
  const reads = all.filter(({ findings }) => findings.gold.length > 0);
  return fractionCell(reads.flatMap(outcomesOf), () =>
    view.mentionReads(
      reads,
      (read) => `${wrong(read)} wrong of ${outcomesOf(read).length}`,
      (read) => wrong(read) > 0,
    ),
  );
}

function catchCell(view: View, all: Read[]): LinkedCell {
  const reads = all.filter(({ findings }) => findings.planted);
  const isMissed = ({ findings }: Read): boolean => !findings.planted?.caught;
  const describe = (read: Read): string =>
    `${isMissed(read) ? 'missed' : 'caught'} (${PLANT_KIND_LABELS[read.findings.planted?.kind ?? 'side'].toLowerCase()})`;
  const outcomes = reads.map((read) => ({ value: Number(!isMissed(read)), cluster: read.case.patient }));
  return {
    ...fractionCell(outcomes, () => view.mentionReads(reads, describe, isMissed)),
    warn: reads.some(isMissed),
  };
}

export function qualityTable(view: View): LinkedTable {
  const isFast = fastReadTest(view);
  function cellsOf(reads: Read[]): LinkedCell[] {
    const timed = reads.filter(isTimed);
    const byTime = (): ReturnType<View['mention']> =>
      view.mentionReads(
        timed.toSorted((a, b) => secondsPerItem(a) - secondsPerItem(b)),
        describeTime,
        isFast,
      );
    const fast = timed.map((read) => ({ value: Number(isFast(read)), cluster: read.case.patient }));
    const seconds = median(timed.map(({ activeSeconds }) => activeSeconds));
    return [
      goldCell(view, reads),
      catchCell(view, reads),
      { ...fractionCell(fast, byTime), warn: fast.some(({ value }) => value) },
      seconds === null ? BLANK : { text: duration(seconds), value: seconds, n: timed.length, cases: byTime },
    ];
  }
  const readers = view.byReader(view.submitted, readerOf);
  const groups =
    readers.length > 1 ? [...readers, { key: 'all', label: 'All', items: view.submitted }] : readers;
  const rows = groups.map(({ key, label, items }) => ({ key, label, cells: cellsOf(items) }));
  return {
    id: 'quality',
    title: 'Checks on the readers',
    notes: [
      'Gold and planted cases count nowhere else. A read is implausibly fast under a fifth of the median active time for each item, or under a second for each.',
    ],
    warnings: [],
    rowHeading: 'Reader',
    columns: [
      { key: 'gold', label: 'Gold answers right' },
      { key: 'planted', label: 'Planted errors caught' },
      { key: 'fast', label: 'Implausibly fast reads' },
      { key: 'time', label: 'Median active time' },
    ],
    rows: rows.some(({ cells }) => cells.some(({ text }) => text)) ? rows : [],
  };
}

export function plantedTable(view: View): LinkedTable {
  const byKind = groupBy(view.submitted, ({ findings }) => findings.planted?.kind);
  return {
    id: 'planted',
    title: 'Planted errors, by kind',
    notes: ['An error is caught if the reader objects to the item that holds it.'],
    warnings: [],
    rowHeading: 'Error',
    columns: [{ key: 'caught', label: 'Caught' }],
    rows: PLANT_KINDS.filter((kind) => byKind.has(kind)).map((kind) => ({
      key: kind,
      label: PLANT_KIND_LABELS[kind],
      cells: [catchCell(view, byKind.get(kind) ?? [])],
    })),
  };
}

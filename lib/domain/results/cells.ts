import { proportion } from '@/lib/domain/agreement/means';
import type { Statistic } from '@/lib/domain/agreement/statistic';
import type { Cell, ResultTable } from './result-table';
import type { StudyCase } from './study-data';

/** What one case adds to a figure. */
export interface Mention {
  case: StudyCase;
  text: string;
  /** A disagreement or a fault: these come first. */
  notable?: boolean;
}

/** A figure that can name the cases behind it. They are looked up only when somebody asks. */
export interface LinkedCell extends Cell {
  cases?: () => Mention[];
}
export type LinkedTable = ResultTable<LinkedCell>;

export const BLANK: LinkedCell = { text: '' };

export type Format = (value: number) => string;

/** A true minus sign, and none before a rounded zero. */
const fixed = (value: number, digits: number): string =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
export const decimal: Format = (value) => fixed(value, 2);
export const percent: Format = (share) => `${fixed(100 * share, 1)}%`;
export const whole: Format = (value) => value.toLocaleString('en');

export const plural = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function statisticCell(
  found: Statistic | undefined,
  format: Format,
  cases?: () => Mention[],
): LinkedCell {
  if (!found) return BLANK;
  if (found.estimate === null) return { text: 'undefined', note: found.reason, cases };
  const { estimate, ci, n, note } = found;
  return {
    text: format(estimate),
    detail: ci?.map(format).join(' to '),
    value: estimate,
    ci: ci ?? undefined,
    n,
    note,
    cases,
  };
}

export const countCell = (count: number, cases: () => Mention[]): LinkedCell => ({
  text: whole(count),
  value: count,
  cases: count > 0 ? cases : undefined,
});

/** So many of so many, with the exact interval of the share. */
export function fractionCell(
  outcomes: { value: number; cluster: string }[],
  cases: () => Mention[],
): LinkedCell {
  if (outcomes.length === 0) return BLANK;
  const count = outcomes.reduce((total, { value }) => total + value, 0);
  return {
    ...statisticCell(proportion(outcomes), percent, cases),
    text: `${whole(count)}/${whole(outcomes.length)}`,
  };
}

/** The table as plain data. */
export function withoutLinks(table: LinkedTable): ResultTable {
  const plain = ({ cases, ...cell }: LinkedCell): Cell => (cases ? { ...cell, hasCases: true } : cell);
  return { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(plain) })) };
}

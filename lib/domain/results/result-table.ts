import type { StatisticName } from '@/lib/domain/agreement/statistic';

/** One figure of a table. `text` is rounded for reading; `value` and `ci` are not. */
export interface Cell {
  text: string;
  /** The interval as text, or a remark. */
  detail?: string;
  value?: number;
  ci?: [number, number];
  n?: number;
  /** Which statistic it is, where its column holds more than one kind. */
  statistic?: StatisticName;
  /** Why it is undefined, or what to bear in mind. */
  note?: string;
  /** It deserves the PI's attention. */
  warn?: boolean;
  /** The cases behind it can be listed. */
  hasCases?: boolean;
}

/** How to draw a table's own values, so that every chart has its table. */
export type Chart =
  /** A bar for each row, stacked from its columns' shares. */
  | { kind: 'bars'; ordered: boolean }
  | { kind: 'heatMap'; range: [number, number]; across: string; down: string }
  /** A line for each column, along the rows. */
  | { kind: 'lines'; y: string; range?: [number, number] }
  /** A point with its interval for each row, in each of these columns. */
  | { kind: 'intervals'; columns: string[]; x: string }
  /** A point for each row, from its first two columns. */
  | { kind: 'scatter'; guides: { label: string; y: number }[] };

export interface Heading {
  key: string;
  label: string;
}

export interface ResultTable<Figure extends Cell = Cell> {
  id: string;
  title: string;
  /** How to read it. */
  notes: string[];
  warnings: string[];
  rowHeading: string;
  columns: Heading[];
  rows: (Heading & { cells: Figure[] })[];
  chart?: Chart;
}

import { severalAtOnce } from '../storage/at-once';

/** Tells a person how far a long step is. */
export type Report = (step: string) => (done: number, total: number) => void;
export const SILENT: Report = () => () => {};

export function forEachAtOnce<Item>(
  items: Item[],
  work: (item: Item) => Promise<void>,
  onProgress: ReturnType<Report>,
): Promise<void> {
  let done = 0;
  return severalAtOnce(items, (item) => work(item).then(() => onProgress(++done, items.length)));
}

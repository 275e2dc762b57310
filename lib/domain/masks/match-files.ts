import { pathParts } from '../cohort/scan-names';
import { groupBy } from '../group-by';
import type { Grid } from '../imaging/grid';
import { sameGrid } from './regrid';

/** What a scan can be known by. */
export interface NamedScan {
  id: string;
  grid: Grid;
  /** Ids of its patient, or of itself. A mask's path must hold one. */
  names: string[];
  /** Words that tell it from the patient's other scans: its date's role, its own path. */
  hints: string[];
}

const partsOf = (path: string): string[] => pathParts(path.toLowerCase());

/** "p1_baseline_seg" begins with "p1_baseline_seg", "p1_baseline" and "p1". */
const beginningsOf = (part: string): string[] => [
  part,
  ...[...part.matchAll(/[-_. ]/g)].map(({ index }) => part.slice(0, index)).reverse(),
];

const wordsOf = (part: string): string[] => part.replace(/follow[-_ ]up/g, 'followup').split(/[-_. ]+/);

/** Finds the scan that a mask's path names. It never guesses between two. */
export class ScanFinder {
  private readonly byLastPart: Map<string, { scan: NamedScan; parts: string[] }[]>;

  constructor(scans: NamedScan[]) {
    const named = scans.flatMap((scan) => scan.names.map((name) => ({ scan, parts: partsOf(name) })));
    this.byLastPart = groupBy(
      named.filter(({ parts }) => parts.length > 0),
      ({ parts }) => parts[parts.length - 1],
    );
  }

  /** No scan, the one scan, or those that the path and the grid do not tell apart. */
  find(path: string, grid: Grid | null): NamedScan[] {
    const parts = partsOf(path);
    const tokens = new Set(parts.flatMap((part) => [...beginningsOf(part), ...wordsOf(part)]));
    const named = parts.flatMap((part) =>
      (this.byLastPart.get(this.nameBeginning(part) ?? '') ?? [])
        .filter((entry) => entry.parts.every((each) => tokens.has(each)))
        .map(({ scan }) => scan),
    );
    const scored = [...new Set(named)].map((scan) => {
      const hints = scan.hints.flatMap(partsOf).flatMap((part) => [part, ...wordsOf(part)]);
      return { scan, score: new Set(hints.filter((hint) => tokens.has(hint))).size };
    });
    const most = Math.max(...scored.map(({ score }) => score));
    const best = scored.filter(({ score }) => score === most).map(({ scan }) => scan);
    const onGrid = best.filter((scan) => grid && sameGrid(grid, scan.grid));
    return onGrid.length === 1 ? onGrid : best;
  }

  /** A file's name without the ids and hints of its scan, which readers must not see in a structure's name. */
  withoutNames(fileName: string, scan: NamedScan): string {
    const rest = fileName.slice(this.nameBeginning(fileName.toLowerCase())?.length ?? 0);
    const known = new Set([...scan.names, ...scan.hints].flatMap(partsOf).flatMap(wordsOf));
    const words = rest
      .replace(/follow[-_ ]up/gi, 'followup')
      .split(/[-_. ]+/)
      .filter(Boolean);
    if (rest === fileName) return words.every((word) => known.has(word.toLowerCase())) ? '' : fileName;
    while (words.length > 0 && known.has(words[0].toLowerCase())) words.shift();
    return words.join('_');
  }

  private nameBeginning(part: string): string | undefined {
    return beginningsOf(part).find((beginning) => this.byLastPart.has(beginning));
  }
}

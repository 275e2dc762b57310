import { inOrderOf, lot } from './draw';

export interface Holding {
  caseNumber: number;
  reader: string;
}

export interface Table {
  seed: number;
  cases: number[];
  readers: string[];
  readersPerCase: number;
  /** Reads that have begun. They fill a case's places, even if their reader has left. */
  fixed: Holding[];
  /** An earlier deal, which is changed as little as balance allows. */
  dealt: Holding[];
  /** Cases that a reader skipped. They fill no place, but earn the reader no other case. */
  skipped: Holding[];
  mayRead(reader: string, caseNumber: number): boolean;
}

class Deal {
  private readonly readersOf: Map<number, Set<string>>;
  private readonly loads: Map<string, number>;
  /** How many cases two readers share. */
  private readonly shared = new Map<string, Map<string, number>>();
  readonly movable: Map<string, Set<number>>;

  constructor(private readonly table: Table) {
    this.readersOf = new Map(table.cases.map((number) => [number, new Set()]));
    this.loads = new Map(table.readers.map((reader) => [reader, 0]));
    this.movable = new Map(table.readers.map((reader) => [reader, new Set()]));
    const inSample = ({ caseNumber }: Holding): boolean => this.readersOf.has(caseNumber);
    for (const { reader } of table.skipped.filter(inSample)) this.loads.set(reader, this.load(reader) + 1);
    for (const { reader, caseNumber } of table.fixed.filter(inSample)) this.seat(reader, caseNumber);
    for (const { reader, caseNumber } of table.dealt.filter(inSample)) {
      if (this.movable.has(reader) && this.hasRoom(caseNumber) && this.fits(reader, caseNumber)) {
        this.give(reader, caseNumber);
      }
    }
  }

  private load = (reader: string): number => this.loads.get(reader) ?? 0;
  private seated = (caseNumber: number): Set<string> => this.readersOf.get(caseNumber) ?? new Set();
  private hasRoom = (caseNumber: number): boolean => this.seated(caseNumber).size < this.table.readersPerCase;
  private fits = (reader: string, caseNumber: number): boolean =>
    !this.seated(caseNumber).has(reader) && this.table.mayRead(reader, caseNumber);

  private seat(reader: string, caseNumber: number): void {
    for (const peer of this.seated(caseNumber)) {
      for (const [one, other] of [
        [reader, peer],
        [peer, reader],
      ]) {
        const counts = this.shared.get(one) ?? new Map<string, number>();
        this.shared.set(one, counts.set(other, (counts.get(other) ?? 0) + 1));
      }
    }
    this.seated(caseNumber).add(reader);
    this.loads.set(reader, this.load(reader) + 1);
  }

  private give(reader: string, caseNumber: number): void {
    this.seat(reader, caseNumber);
    this.movable.get(reader)?.add(caseNumber);
  }

  private move(caseNumber: number, from: string, to: string): void {
    this.seated(caseNumber).delete(from);
    this.movable.get(from)?.delete(caseNumber);
    this.loads.set(from, this.load(from) - 1);
    this.give(to, caseNumber);
  }

  /** The least loaded reader; of those, one who has met the case's other readers least, so that pairs mix. */
  fill(caseNumber: number): void {
    while (this.hasRoom(caseNumber)) {
      const peers = [...this.seated(caseNumber)].map((peer) => this.shared.get(peer));
      let best = { reader: '', load: Infinity, met: 0, lot: 0 };
      // A large study comes here millions of times, so each test is made only if the cheaper ones leave it open.
      for (const reader of this.table.readers) {
        const load = this.load(reader);
        if (load > best.load) continue;
        const met = peers.reduce((sum, counts) => sum + (counts?.get(reader) ?? 0), 0);
        const order = load - best.load || met - best.met;
        if (order > 0) continue;
        const drawn = lot(this.table.seed, 'deal', reader, caseNumber);
        if ((order < 0 || drawn < best.lot) && this.fits(reader, caseNumber))
          best = { reader, load, met, lot: drawn };
      }
      if (best.load === Infinity) return;
      this.give(best.reader, caseNumber);
    }
  }

  /** Passes a case on, through other readers if need be, to one who has at least two fewer. */
  private relieve(busy: string): boolean {
    const takers = inOrderOf(this.table.readers, this.load);
    if (this.load(takers[0]) > this.load(busy) - 2) return false;
    const reached = new Map<string, { from: string; caseNumber: number } | null>([[busy, null]]);
    for (const from of reached.keys()) {
      for (const to of takers.filter((reader) => !reached.has(reader))) {
        const caseNumber = this.caseToPass(from, to);
        if (caseNumber === null) continue;
        reached.set(to, { from, caseNumber });
        if (this.load(to) > this.load(busy) - 2) continue;
        for (let at = to, step; (step = reached.get(at)); at = step.from)
          this.move(step.caseNumber, step.from, at);
        return true;
      }
    }
    return false;
  }

  private caseToPass(from: string, to: string): number | null {
    for (const caseNumber of this.movable.get(from) ?? []) if (this.fits(to, caseNumber)) return caseNumber;
    return null;
  }

  balance(): void {
    const busiestFirst = (): string[] => inOrderOf(this.table.readers, (reader) => -this.load(reader));
    while (busiestFirst().some((reader) => this.relieve(reader)));
  }
}

/** The reads that are still to begin. Loads differ by at most one, unless begun or barred cases prevent it. */
export function dealCases(table: Table): Holding[] {
  const lotOf = (caseNumber: number): number => lot(table.seed, 'deal', caseNumber);
  const deal = new Deal({
    ...table,
    readers: [...table.readers].sort(),
    dealt: inOrderOf(table.dealt, ({ caseNumber }) => lotOf(caseNumber)),
  });
  for (const caseNumber of inOrderOf(table.cases, lotOf)) deal.fill(caseNumber);
  deal.balance();
  return [...deal.movable].flatMap(([reader, cases]) =>
    [...cases].map((caseNumber) => ({ reader, caseNumber })),
  );
}

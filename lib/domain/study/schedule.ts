import { groupBy } from '@/lib/domain/group-by';
import { dealCases, type Holding } from './deal';
import type { Design, Purpose } from './design';
import { inOrderOf, lot } from './draw';

export const SESSIONS = { calibration: 0, first: 1, afterWashout: 2 } as const;

export interface Turn extends Holding {
  purpose: Purpose;
  session: number;
  /** Orders the reader's turns within a session. */
  drawn: number;
}

export interface KnownTurn extends Turn {
  state: 'planned' | 'opened' | 'closed' | 'skipped' | 'left';
}

export interface Situation {
  design: Design;
  cases: { number: number; purpose: Purpose }[];
  readers: string[];
  turns: KnownTurn[];
  isBarred(reader: string, caseNumber: number): boolean;
}

type Task = Pick<Turn, 'caseNumber' | 'purpose'>;

const hasBegun = ({ state }: KnownTurn): boolean => state === 'opened' || state === 'closed';
const isMain = ({ purpose }: Task): boolean => purpose === 'main';

/** Repeats wait for the washout among as many new cases, or the wait itself would give them away. */
function secondSession(
  { design, isBarred }: Situation,
  reader: string,
  tasks: Task[],
  known: KnownTurn[],
): Task[] {
  const begun = known.filter(hasBegun);
  const fresh = tasks.filter(({ purpose }) => purpose !== 'calibration');
  const byLot = (some: Task[], use: string): Task[] =>
    inOrderOf(some, ({ caseNumber }) => lot(design.seed, use, reader, caseNumber));
  const mayRepeat = (task: Task): boolean => isMain(task) && !isBarred(reader, task.caseNumber);
  const asRepeat = ({ caseNumber }: Task): Task => ({ caseNumber, purpose: 'repeat' });
  const met = known.filter(({ session, state }) => session === SESSIONS.afterWashout && state !== 'planned');
  if (met.length > 0 || known.some(({ state }) => state === 'closed')) {
    const firstReads = begun.filter(({ session }) => session < SESSIONS.afterWashout);
    const repeated = met.filter(({ purpose }) => purpose === 'repeat').map(({ caseNumber }) => caseNumber);
    const most = Math.min(design.repeats, fresh.length + met.length - repeated.length);
    const left = byLot(firstReads.filter(mayRepeat), 'repeat').filter(
      ({ caseNumber }) => !repeated.includes(caseNumber),
    );
    return [...fresh, ...left.slice(0, Math.max(0, most - repeated.length)).map(asRepeat)];
  }
  const mains = [...begun, ...tasks].filter(mayRepeat);
  const most = Math.min(design.repeats, Math.floor((begun.filter(isMain).length + fresh.length) / 2));
  const originals = byLot(mains, 'repeat').slice(0, most);
  const heldBack = byLot(
    fresh.filter((task) => !originals.includes(task)),
    'hold back',
  ).slice(0, originals.length);
  return [...heldBack, ...originals.slice(0, heldBack.length).map(asRepeat)];
}

/** Every turn that is still to be opened. Turns that have begun are never changed. */
export function planTurns(situation: Situation): Turn[] {
  const { design, cases, readers, turns, isBarred } = situation;
  const met = new Set(
    turns
      .filter(({ state }) => state !== 'planned')
      .map(({ reader, caseNumber }) => `${reader} ${caseNumber}`),
  );
  const mayRead = (reader: string, caseNumber: number): boolean =>
    !met.has(`${reader} ${caseNumber}`) && !isBarred(reader, caseNumber);
  const mains = turns.filter(isMain);
  const dealt = groupBy(
    dealCases({
      seed: design.seed,
      cases: cases.filter(({ purpose }) => purpose === 'main').map(({ number }) => number),
      readers,
      readersPerCase: design.readersPerCase ?? Infinity,
      fixed: mains.filter(hasBegun),
      dealt: mains.filter(({ state }) => state === 'planned'),
      skipped: mains.filter(({ state }) => state === 'skipped'),
      mayRead,
    }),
    ({ reader }) => reader,
  );
  const checks = cases.filter(({ purpose }) => purpose !== 'main');
  const turnsOf = groupBy(turns, ({ reader }) => reader);

  return [...readers].sort().flatMap((reader) => {
    const tasks: Task[] = [
      ...(dealt.get(reader) ?? []).map(({ caseNumber }): Task => ({ caseNumber, purpose: 'main' })),
      ...checks
        .filter(({ number }) => mayRead(reader, number))
        .map(({ number, purpose }) => ({ caseNumber: number, purpose })),
    ];
    const later = new Set(secondSession(situation, reader, tasks, turnsOf.get(reader) ?? []));
    const sessionOf = (task: Task): number =>
      SESSIONS[task.purpose === 'calibration' ? 'calibration' : later.has(task) ? 'afterWashout' : 'first'];
    return [...new Set([...tasks, ...later])]
      .map((task) => ({
        reader,
        caseNumber: task.caseNumber,
        purpose: task.purpose,
        session: sessionOf(task),
        drawn: lot(design.seed, 'order', reader, task.caseNumber, task.purpose),
      }))
      .sort((a, b) => a.session - b.session || a.drawn - b.drawn);
  });
}

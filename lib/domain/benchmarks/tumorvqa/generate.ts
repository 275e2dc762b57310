import { groupBy } from '@/lib/domain/group-by';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { seededRandom } from '@/lib/domain/random';
import { inOrderOf, lot } from '@/lib/domain/study/draw';
import { groundsOf } from './programs/grounds';
import { answersOf, dealer } from './programs/options';
import { solveAll, type Solved } from './programs/solve';
import { letterOf, type Derivation, type ScanFields, type TumorDetail, type TumorQuestion } from './question';
import { LEVELS, SUBTYPES, type Level } from './subtypes';
import type { ToolScene } from './tools/tools';

/** Raised whenever the same masks would give another question or answer. */
export const GENERATOR_VERSION = '1';

/** Which of the questions that a scan allows are made. */
export interface Selection {
  seed: number;
  levels: Level[];
  /** The most of one subtype on a scan, and the most of all; null for no limit. */
  perSubtype: number | null;
  perScan: number | null;
}

export const DEFAULT_SELECTION: Selection = { seed: 0, levels: [...LEVELS], perSubtype: null, perScan: null };

export interface MadeQuestion {
  content: TumorQuestion & { timepoint: Timepoint };
  answer: string;
  detail: TumorDetail & { derivation: Derivation };
}

/** What stays the same when a question is made again from corrected masks. */
export const identityOf = (timepoint: Timepoint, subtype: string, subject: string): string =>
  [timepoint, subtype, subject].join(':');

const scanFields = ({ spacingMm, size }: Grid): ScanFields => ({
  spacing: `[${spacingMm.map((mm) => Number(mm.toFixed(3))).join(' ')}]`,
  shape: `(${size.join(', ')})`,
});

/** The levels take turns, and within a level the subtypes, so that a short list still covers them. */
function choose(
  all: Solved[],
  { levels, perSubtype, perScan }: Selection,
  lotOf: (solved: Solved) => number,
): Set<Solved> {
  const inTurns = (groups: Iterable<Solved[]>, most: number | null): Solved[] => {
    const turns = [...groups].flatMap((group) =>
      group.slice(0, most ?? undefined).map((solved, turn) => ({ solved, turn })),
    );
    return turns.sort((a, b) => a.turn - b.turn).map(({ solved }) => solved);
  };
  const wanted = inOrderOf(
    all.filter(({ subtype }) => levels.includes(SUBTYPES[subtype].level)),
    lotOf,
  );
  const bySubtype = inTurns(groupBy(wanted, ({ subtype }) => subtype).values(), perSubtype);
  const byLevel = inTurns(groupBy(bySubtype, ({ subtype }) => SUBTYPES[subtype].level).values(), null);
  return new Set(byLevel.slice(0, perScan ?? undefined));
}

/**
 * The questions about one scan, and at a follow-up those of change too. The same scene and selection always give the
 * same. `alsoMake` names identities to make whether or not the selection has them.
 */
export function makeQuestions(
  scene: ToolScene,
  selection: Selection = DEFAULT_SELECTION,
  alsoMake: ReadonlySet<string> = new Set(),
): MadeQuestion[] {
  const { imageId, timepoint } = scene;
  const grid = scene.measurements[timepoint]?.grid;
  if (!grid) return [];
  const scan = scanFields(grid);
  const identity = ({ subtype, asking }: Solved): string => identityOf(timepoint, subtype, asking.subject);
  const lotFor = (purpose: string, solved: Solved): number =>
    lot(selection.seed, purpose, imageId, identity(solved));
  const all = solveAll(scene);
  const chosen = choose(all, selection, (solved) => lotFor('choice', solved));
  const deal = dealer(seededRandom(lot(selection.seed, 'letters', imageId, timepoint)));

  function made(solved: Solved): MadeQuestion {
    const { subtype, asking, solution, trace, thresholds } = solved;
    const { answer, wrong } = answersOf(solution, seededRandom(lotFor('options', solved)));
    const place = deal(wrong.length + 1);
    const options = wrong.toSpliced(place, 0, answer);
    // It does not hold the scan's name, which may be a patient's number. Other options or wording give another id.
    const hash = (part: number): string =>
      lot(part, imageId, identity(solved), asking.question, ...options)
        .toString(36)
        .padStart(6, '0');
    return {
      content: { timepoint, question: asking.question, subtype, ...SUBTYPES[subtype], options },
      answer,
      detail: {
        kind: 'tumorvqa',
        format: 1,
        qid: `dr_${hash(0)}${hash(1)}`,
        key: { letters: [letterOf(place)], answer },
        organs: asking.organs,
        lesion: asking.lesion ?? null,
        requiresTools: [...new Set(trace.map(({ tool }) => tool))],
        scan,
        derivation: {
          subject: asking.subject,
          reasoning: solution.reasoning,
          trace,
          ...groundsOf(scene, trace),
          thresholds,
        },
      },
    };
  }
  return all.filter((solved) => chosen.has(solved) || alsoMake.has(identity(solved))).map(made);
}

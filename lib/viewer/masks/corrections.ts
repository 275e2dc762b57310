import { Store } from '@/lib/client/store';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { applyChanges, changesBetween, type MaskChange } from '@/lib/domain/masks/changes';
import type { MaskSet } from '@/lib/domain/masks/mask-set';
import { heldChanges, holdChanges } from '@/lib/client/mask-drafts';

interface Step {
  timepoint: Timepoint;
  masks: MaskSet;
}

export interface CorrectionState {
  /** With the corrections so far. */
  sets: Partial<Record<Timepoint, MaskSet>>;
  unsaved: { timepoint: Timepoint; draftKey: string; changes: MaskChange[] }[];
  undone: Step[];
  done: Step[];
}

const MOST_STEPS = 200;

/** A case's masks of one kind, with the corrections that have not been saved yet. Those outlast the page. */
export class Corrections extends Store<CorrectionState> {
  private readonly stored: Partial<Record<Timepoint, { masks: MaskSet; draftKey: string }>> = {};

  constructor(private readonly say: (notice: string) => void) {
    super({ sets: {}, unsaved: [], undone: [], done: [] });
  }

  /** Takes the server's newest version, and makes again on it what is still unsaved. */
  adopt(timepoint: Timepoint, masks: MaskSet, draftKey: string): void {
    if (this.stored[timepoint]?.masks === masks) return;
    const unsaved = this.get().unsaved.find((each) => each.draftKey === draftKey)?.changes;
    this.stored[timepoint] = { masks, draftKey };
    let corrected = masks;
    for (const change of unsaved ?? heldChanges(draftKey)) {
      try {
        corrected = applyChanges(corrected, [change]);
      } catch {
        this.say(`The masks were replaced, and no longer have ${change.name}, which you had corrected.`);
      }
    }
    this.forgetSteps(timepoint);
    this.show(timepoint, corrected);
    this.hold();
  }

  /** While a stroke is being drawn. */
  show(timepoint: Timepoint, masks: MaskSet): void {
    this.set({ sets: { ...this.get().sets, [timepoint]: masks } });
  }

  /** Ends a stroke, which began on `before`. */
  commit(timepoint: Timepoint, before: MaskSet): void {
    const { sets, done } = this.get();
    if (changesBetween(before, sets[timepoint] ?? before).length === 0) return;
    this.set({ done: [...done, { timepoint, masks: before }].slice(-MOST_STEPS), undone: [] });
    this.hold();
  }

  step(direction: 'undo' | 'redo'): void {
    const [from, to] = direction === 'undo' ? (['done', 'undone'] as const) : (['undone', 'done'] as const);
    const state = this.get();
    const step = state[from].at(-1);
    const masks = step && state.sets[step.timepoint];
    if (!step || !masks) return;
    this.set({ [from]: state[from].slice(0, -1), [to]: [...state[to], { ...step, masks }] });
    this.show(step.timepoint, step.masks);
    this.hold();
  }

  /** It can be undone, like a stroke. */
  discard(): void {
    for (const { timepoint } of this.get().unsaved) {
      const [before, stored] = [this.get().sets[timepoint], this.stored[timepoint]];
      if (!before || !stored) continue;
      this.show(timepoint, stored.masks);
      this.commit(timepoint, before);
    }
  }

  /** The server has these changes. What was drawn while they were on their way stays unsaved. */
  markSaved(timepoint: Timepoint, changes: MaskChange[]): void {
    const stored = this.stored[timepoint];
    if (!stored) return;
    this.stored[timepoint] = { ...stored, masks: applyChanges(stored.masks, changes) };
    this.forgetSteps(timepoint);
    this.hold();
  }

  /** An old step would bring back the old version whole, over other people's corrections. */
  private forgetSteps(timepoint: Timepoint): void {
    const others = (steps: Step[]): Step[] => steps.filter((step) => step.timepoint !== timepoint);
    this.set({ done: others(this.get().done), undone: others(this.get().undone) });
  }

  private hold(): void {
    const unsaved = TIMEPOINTS.flatMap((timepoint) => {
      const [stored, masks] = [this.stored[timepoint], this.get().sets[timepoint]];
      if (!stored || !masks) return [];
      const changes = changesBetween(stored.masks, masks);
      if (!holdChanges(stored.draftKey, changes))
        this.say('This browser cannot keep your corrections. Save them before you leave.');
      return changes.length > 0 ? { timepoint, draftKey: stored.draftKey, changes } : [];
    });
    this.set({ unsaved });
  }
}

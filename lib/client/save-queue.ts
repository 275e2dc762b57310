import { isRefusal } from '@/lib/contracts/api-error';
import {
  MAX_REPLACED_EDITS,
  type Edit,
  type ReadItem,
  type SavedResponse,
  type SaveResult,
} from '@/lib/contracts/reading';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { HeldEdit, HeldEdits } from './held-edits';
import { randomId } from './random-id';

/** Waits for the reader: the server has another answer, or will not take this one. */
export type SaveProblem = { kind: 'conflict'; current: SavedResponse } | { kind: 'refused'; message: string };

/** `held`: the server is out of reach and the edits are on this computer. `unheld`: they are only in this tab. */
export type SaveStatus = 'saved' | 'saving' | 'held' | 'unheld' | 'signedOut' | 'problem';

interface Entry extends HeldEdit {
  isHeld: boolean;
  problem?: SaveProblem;
}

export interface Draft {
  value: ResponseValue | null;
  /** The newest revision known to be on the server; 0 for none. */
  revision: number;
  problem: SaveProblem | null;
}

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 3000;

/** Every edit is held on this computer first, and let go only once the server has it. */
export class SaveQueue {
  private entries: Entry[];
  private readonly acknowledged = new Map<string, SavedResponse>();
  private readonly listeners = new Set<() => void>();
  private trouble: 'offline' | 'signedOut' | null = null;
  private sending: Promise<void> | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Edits were dropped, since their case was erased with its patient. It is said until the next edit. */
  hasErasedEdits = false;
  /** Rises with each change, for React. */
  version = 0;

  constructor(
    private readonly held: HeldEdits,
    private readonly send: (edit: Edit) => Promise<SaveResult>,
    /** Another tab has dealt with an edit of this one, so the answers on screen may be out of date. */
    private readonly onStale: () => void = () => {},
  ) {
    this.entries = held.all().map((entry) => ({ ...entry, isHeld: true }));
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  get status(): SaveStatus {
    if (this.entries.length === 0) return 'saved';
    if (this.entries.every((entry) => entry.problem)) return 'problem';
    if (this.trouble && this.hasUnheld) return 'unheld';
    return this.trouble === 'offline' ? 'held' : (this.trouble ?? 'saving');
  }

  /** The assignments that have edits which the server lacks. */
  get unsavedAssignments(): string[] {
    return [...new Set(this.entries.map(({ edit }) => edit.assignmentId))];
  }

  /** Some edits are only in this tab, since the browser's storage is full or forbidden. */
  get hasUnheld(): boolean {
    return this.entries.some((entry) => !entry.isHeld);
  }

  editsTo(assignmentId: string): Edit[] {
    return this.entries.map(({ edit }) => edit).filter((edit) => edit.assignmentId === assignmentId);
  }

  draft(assignmentId: string, item: ReadItem): Draft {
    const entries = this.entriesFor(assignmentId, item.id);
    const mine = this.acknowledged.get(assignmentId + item.id);
    const saved = (mine?.revision ?? 0) > (item.response?.revision ?? 0) ? mine : item.response;
    return {
      value: entries.at(-1)?.edit.value ?? saved?.value ?? null,
      revision: saved?.revision ?? 0,
      problem: entries.at(-1)?.problem ?? null,
    };
  }

  edit(assignmentId: string, item: ReadItem, value: ResponseValue): void {
    const previous = this.entriesFor(assignmentId, item.id).at(-1);
    const edit: Edit = {
      assignmentId,
      itemId: item.id,
      editId: randomId(),
      baseRevision: previous?.edit.baseRevision ?? this.draft(assignmentId, item).revision,
      replaces: previous ? [...previous.edit.replaces, previous.edit.editId].slice(-MAX_REPLACED_EDITS) : [],
      value,
    };
    this.hasErasedEdits = false;
    this.add(edit, previous?.problem?.kind === 'conflict' ? previous.problem : undefined);
    if (previous) this.remove(previous);
    // Not put off by further typing, so that a long answer is saved as it grows.
    this.timer ??= setTimeout(() => void this.flush(), TYPING_PAUSE_MS);
    this.changed();
  }

  /** Settles a problem: saves this tab's answer as the next revision, or drops it for the server's. */
  resolve(assignmentId: string, itemId: string, keep: 'mine' | 'saved'): void {
    const entry = this.entriesFor(assignmentId, itemId).at(-1);
    if (!entry?.problem) return;
    const current = entry.problem.kind === 'conflict' ? entry.problem.current : null;
    if (current) this.acknowledge(entry.edit, current);
    if (keep === 'mine')
      this.add({
        ...entry.edit,
        editId: randomId(),
        baseRevision: current?.revision ?? entry.edit.baseRevision,
      });
    this.remove(entry);
    this.changed();
    void this.flush();
  }

  /** At the reader's own word, as they sign out. */
  discardAll(): void {
    for (const { edit } of this.held.all()) this.held.delete(edit.editId);
    this.entries = [];
    this.changed();
  }

  /** Takes over what other tabs hold, since they may have been closed, and lets go of what they have dealt with. */
  catchUp(): Promise<void> {
    const gone = this.entries.filter((entry) => this.isTakenOver(entry));
    for (const entry of gone) this.remove(entry);
    if (gone.length > 0) this.onStale();
    for (const held of this.held.all()) {
      const { assignmentId, itemId } = held.edit;
      if (this.entriesFor(assignmentId, itemId).length === 0) this.entries.push({ ...held, isHeld: true });
    }
    this.changed();
    return this.flush();
  }

  /** Resolves when each edit has been saved, has a problem, or has met a server that is out of reach. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.sending ??= this.sendAll().finally(() => (this.sending = null)));
  }

  private async sendAll(): Promise<void> {
    for (let entry; (entry = this.entries.find((candidate) => !candidate.problem));) {
      if (this.isTakenOver(entry)) {
        this.remove(entry);
        this.onStale();
      } else await this.sendOne(entry);
      if (this.entries.length === 0) this.trouble = null;
      this.changed();
      if (this.trouble) {
        this.timer ??= setTimeout(() => void this.flush(), RETRY_MS);
        return;
      }
    }
  }

  /** Another tab has saved this edit, has built on it, or has discarded it. */
  private isTakenOver({ isHeld, edit }: Entry): boolean {
    return isHeld && !this.held.has(edit.editId);
  }

  private async sendOne(entry: Entry): Promise<void> {
    const { edit } = entry;
    try {
      const result = await this.send(edit);
      this.trouble = null;
      if (result.outcome === 'conflict') {
        entry.problem = { kind: 'conflict', current: result.current };
        return;
      }
      this.acknowledge(edit, { revision: result.revision, value: edit.value });
      this.remove(entry);
      for (const later of this.entries.filter((other) => other.edit.replaces.includes(edit.editId))) {
        later.edit = { ...later.edit, baseRevision: result.revision, replaces: [] };
        later.isHeld = this.held.put(later);
      }
    } catch (error) {
      if (!isRefusal(error)) this.trouble = 'offline';
      else if (error.code === 'signedOut') this.trouble = 'signedOut';
      else if (error.code === 'gone') this.erase(edit.assignmentId);
      else [this.trouble, entry.problem] = [null, { kind: 'refused', message: error.message }];
    }
  }

  /** They can never be saved, and may quote the patient. */
  private erase(assignmentId: string): void {
    for (const entry of this.entries) if (entry.edit.assignmentId === assignmentId) this.remove(entry);
    this.trouble = null;
    this.hasErasedEdits = true;
    this.onStale();
  }

  private entriesFor(assignmentId: string, itemId: string): Entry[] {
    return this.entries.filter(({ edit }) => edit.assignmentId === assignmentId && edit.itemId === itemId);
  }

  private acknowledge({ assignmentId, itemId }: Edit, saved: SavedResponse): void {
    const known = this.acknowledged.get(assignmentId + itemId);
    if (saved.revision > (known?.revision ?? 0)) this.acknowledged.set(assignmentId + itemId, saved);
  }

  private add(edit: Edit, problem?: SaveProblem): void {
    const heldEdit = { edit, madeAt: Date.now() };
    this.entries.push({ ...heldEdit, isHeld: this.held.put(heldEdit), problem });
  }

  private remove(entry: Entry): void {
    this.entries = this.entries.filter((other) => other !== entry);
    this.held.delete(entry.edit.editId);
  }

  private changed(): void {
    this.version++;
    for (const listener of this.listeners) listener();
  }
}

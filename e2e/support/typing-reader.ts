import { setTimeout as sleep } from 'node:timers/promises';
import { fetchOk } from '@/lib/client/api';
import { HeldEdits } from '@/lib/client/held-edits';
import { SaveQueue } from '@/lib/client/save-queue';
import { requestFor } from '@/lib/contracts/endpoint';
import { readingApi, type Assignment, type Edit, type SaveResult } from '@/lib/contracts/reading';
import { memoryStorage } from '@/lib/testing/memory-storage';
import type { Acknowledged } from './saved-edits';

const PAUSE_MS = 300;

/** Keeps changing a comment through the page's own save queue, and goes to the next address when one is dead. */
export class TypingReader {
  readonly acknowledged: Acknowledged[] = [];
  readonly failures: string[] = [];
  readonly queue = new SaveQueue(new HeldEdits(memoryStorage(), 'reader'), (edit) => this.send(edit));
  editsMade = 0;
  private isStopping = false;
  private readonly typing: Promise<void>;

  constructor(
    private urls: string[],
    private readonly cookie: string,
    read: Assignment,
  ) {
    this.typing = this.type(read);
  }

  private async send(edit: Edit): Promise<SaveResult> {
    const { url, init } = requestFor(readingApi.save, edit);
    try {
      const reply = await fetchOk(this.urls[0] + url, {
        ...init,
        headers: { ...init.headers, cookie: this.cookie },
      });
      const result: SaveResult = await reply.json();
      if (result.outcome === 'saved') this.acknowledged.push({ ...edit, revision: result.revision });
      return result;
    } catch (error) {
      const { code = 'unreachable' } = error as { code?: string };
      this.failures.push(code);
      if (code === 'unreachable') this.urls = [...this.urls.slice(1), this.urls[0]];
      throw error;
    }
  }

  /** It waits for each edit to be saved, so that none is replaced and every one must be in the database. */
  private async type({ id, items: [report] }: Assignment): Promise<void> {
    for (; !this.isStopping; await sleep(PAUSE_MS)) {
      if (this.queue.status === 'saved')
        this.queue.edit(id, report, { kind: 'report', ratings: {}, comment: `Edit ${++this.editsMade}` });
      await this.queue.flush();
    }
  }

  stop(): Promise<void> {
    this.isStopping = true;
    return this.typing;
  }
}

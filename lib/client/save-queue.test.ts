import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '@/lib/contracts/api-error';
import type { Edit, ReadItem, SaveResult } from '@/lib/contracts/reading';
import type { ResponseValue } from '@/lib/domain/study/response';
import { memoryStorage } from '@/lib/testing/memory-storage';
import { HeldEdits } from './held-edits';
import { SaveQueue } from './save-queue';

const said = (answer: string): ResponseValue => ({ kind: 'spatialvqa', answer });

/** The server's rule for one item, behind a network that can fail. responses.test.ts tests the real one. */
class World {
  storage = memoryStorage();
  revisions: Edit[] = [];
  network: 'up' | 'down' | 'losesReplies' | Error = 'up';

  send = async (edit: Edit): Promise<SaveResult> => {
    if (this.network === 'down') throw new TypeError('offline');
    if (this.network instanceof Error) throw this.network;
    const result = this.save(edit);
    if (this.network === 'losesReplies') throw new TypeError('offline');
    return result;
  };

  private save(edit: Edit): SaveResult {
    const repeated = this.revisions.findIndex(({ editId }) => editId === edit.editId);
    if (repeated >= 0) return { outcome: 'saved', revision: repeated + 1 };
    const latest = this.revisions.at(-1);
    if (latest && edit.baseRevision !== this.revisions.length && !edit.replaces.includes(latest.editId)) {
      return { outcome: 'conflict', current: { revision: this.revisions.length, value: latest.value } };
    }
    return { outcome: 'saved', revision: this.revisions.push(edit) };
  }

  get saved() {
    return this.revisions.map(({ value }) => value);
  }

  openTab(userId = 'reader') {
    const latest = this.revisions.at(-1);
    const item: ReadItem = {
      id: 'item',
      content: { kind: 'spatialvqa', timepoint: 'followup', question: '?', categories: [] },
      response: latest ? { revision: this.revisions.length, value: latest.value } : null,
    };
    const queue = new SaveQueue(new HeldEdits(this.storage, userId), this.send);
    return {
      queue,
      type: (answer: string) => queue.edit('read', item, said(answer)),
      draft: () => queue.draft('read', item),
    };
  }
}

let world: World;
beforeEach(() => {
  vi.useFakeTimers();
  world = new World();
});
afterEach(() => vi.useRealTimers());

test('typing shows at once, and is saved by itself as one revision', async () => {
  const tab = world.openTab();
  for (const text of ['l', 'le', 'left']) tab.type(text);
  expect([tab.queue.status, tab.draft().value]).toEqual(['saving', said('left')]);
  await vi.runAllTimersAsync();
  expect([tab.queue.status, world.saved, world.storage.length, tab.draft().value]).toEqual([
    'saved',
    [said('left')],
    0,
    said('left'),
  ]);
});

test('without a server the edit is held, and goes by itself when the server is back', async () => {
  const tab = world.openTab();
  world.network = 'down';
  tab.type('left');
  await tab.queue.flush();
  expect(tab.queue.status).toBe('held');
  world.network = 'up';
  await vi.runAllTimersAsync();
  expect([tab.queue.status, world.saved]).toEqual(['saved', [said('left')]]);
});

test("a closed tab's edit is saved by its reader's next tab, and not by anyone else's", async () => {
  world.openTab().type('left');
  await world.openTab('someone else').queue.flush();
  expect(world.saved).toEqual([]);
  const next = world.openTab();
  expect(next.draft().value).toEqual(said('left'));
  await next.queue.flush();
  expect(world.saved).toEqual([said('left')]);
});

test('an edit made while the one before is on its way is saved after it', async () => {
  const tab = world.openTab();
  tab.type('left');
  const flushed = tab.queue.flush();
  tab.type('right');
  await flushed;
  expect([tab.queue.status, world.saved]).toEqual(['saved', [said('left'), said('right')]]);
});

test.each([
  ['mine', [said('left'), said('right!')]],
  ['saved', [said('left')]],
] as const)('a conflict waits for the reader, who keeps %s', async (keep, expected) => {
  const [first, second] = [world.openTab(), world.openTab()];
  first.type('left');
  await first.queue.flush();
  second.type('right');
  await second.queue.flush();
  second.type('right!');
  await second.queue.flush();
  expect([second.queue.status, second.draft().problem, world.saved]).toEqual([
    'problem',
    { kind: 'conflict', current: { revision: 1, value: said('left') } },
    [said('left')],
  ]);
  second.queue.resolve('read', 'item', keep);
  await second.queue.flush();
  expect([second.queue.status, world.saved, second.draft().value]).toEqual([
    'saved',
    expected,
    expected.at(-1),
  ]);
});

test.each([
  [new ApiError('signedOut', ''), 'signedOut'],
  [new ApiError('internal', ''), 'held'],
  [new ApiError('conflict', 'Submitted.'), 'problem'],
])('after %o the edit is still held', async (error, status) => {
  const tab = world.openTab();
  world.network = error;
  tab.type('left');
  await tab.queue.flush();
  expect([tab.queue.status, world.openTab().draft().value]).toEqual([status, said('left')]);
});

test('where the browser stores nothing, it says so and still saves', async () => {
  world.storage.setItem = () => {
    throw new Error('quota');
  };
  const tab = world.openTab();
  world.network = 'down';
  tab.type('left');
  await tab.queue.flush();
  expect(tab.queue.status).toBe('unheld');
  world.network = 'up';
  await tab.queue.flush();
  expect(world.saved).toEqual([said('left')]);
});

test('through any run of faults and reloads, the last edit is saved with no conflict', async () => {
  const steps = fc.array(fc.constantFrom('type', 'type', 'flush', 'reload', 'up', 'down', 'losesReplies'), {
    maxLength: 40,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (run) => {
      world = new World();
      let tab = world.openTab();
      let typed = 0;
      for (const step of ['type', ...run, 'up', 'flush'] as const) {
        if (step === 'type') tab.type(String(++typed));
        else if (step === 'flush') await tab.queue.flush();
        else if (step === 'reload') tab = world.openTab();
        else world.network = step;
      }
      expect([tab.queue.status, world.saved.at(-1), world.storage.length]).toEqual([
        'saved',
        said(String(typed)),
        0,
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an open tab takes over what a closed one held, and lets go of what another has saved', async () => {
  const [closed, open] = [world.openTab(), world.openTab()];
  world.network = 'down';
  closed.type('left');
  await open.queue.catchUp();
  expect([open.queue.status, open.draft().value]).toEqual(['held', said('left')]);
  world.network = 'up';
  await open.queue.catchUp();
  await closed.queue.catchUp();
  expect([world.saved, open.queue.status, closed.queue.status]).toEqual([[said('left')], 'saved', 'saved']);
});

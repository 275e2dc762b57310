import { expect, it } from 'vitest';
import { Analyst } from './analyst';
import { Desk } from './desk';

function analystWithLosableDesks() {
  const losers: ((error: Error) => void)[] = [];
  const analyst = new Analyst(() => ({
    desk: new Desk(),
    ended: new Promise((_, reject) => losers.push(reject)),
    close: async () => {},
  }));
  return { analyst, losers };
}

it("lets one study's work take turns, even after a failure, while another study's goes ahead", async () => {
  const { analyst } = analystWithLosableDesks();
  const done: string[] = [];
  const slow = analyst.work('a', async () => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    done.push('a fails');
    throw new Error('No.');
  });
  await Promise.allSettled([
    slow,
    ...['a', 'b'].map((study) => analyst.work(study, async () => done.push(study))),
  ]);
  expect(done).toEqual(['b', 'a fails', 'a']);
});

it('fails the work at a desk that is lost, and opens another for the next', async () => {
  const { analyst, losers } = analystWithLosableDesks();
  const lost = analyst.work('a', () => new Promise(() => losers[0](new Error('Out of memory.'))));
  await expect(lost).rejects.toThrow('Out of memory.');
  expect([await analyst.work('a', async () => 'done'), losers.length]).toEqual(['done', 2]);
});

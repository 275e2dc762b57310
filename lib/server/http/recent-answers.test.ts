import { expect, test, vi } from 'vitest';
import { accountsApi } from '@/lib/contracts/accounts';
import { readingApi } from '@/lib/contracts/reading';
import { RecentAnswers } from './recent-answers';

function counting() {
  const recent = new RecentAnswers();
  let asked = 0;
  return { recent, ask: (question = 'who') => recent.recall([question], async () => ++asked) };
}

test('an answer outlasts saves, and no request that may change who sees what', async () => {
  const { recent, ask } = counting();
  await ask();
  for (const endpoint of [readingApi.save, readingApi.reportVisit, readingApi.assignment])
    recent.noteCall(endpoint);
  expect(await ask()).toBe(1);
  recent.noteCall(accountsApi.signOut);
  expect(await ask()).toBe(2);
  recent.forgetUser('another');
  expect(await ask()).toBe(2);
  recent.forgetUser('who');
  expect(await ask()).toBe(3);
});

test('each answer lasts two seconds from when it was asked, however often it is used', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const { ask } = counting();
  await ask('first');
  now.mockReturnValue(1500);
  expect([await ask('first'), await ask('second')]).toEqual([1, 2]);
  now.mockReturnValue(2001);
  expect([await ask('first'), await ask('second')]).toEqual([3, 2]);
});

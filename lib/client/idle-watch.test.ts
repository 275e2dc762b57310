import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { IdleWatch } from './idle-watch';

const IDLE_SECONDS = 1800;
beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

function openTab() {
  const server = { activeAtMs: Date.now(), isUp: true, calls: 0 };
  const timeLeft = () => ({
    secondsLeft: IDLE_SECONDS - (Date.now() - server.activeAtMs) / 1000,
    idleSeconds: IDLE_SECONDS,
    canExtend: true,
  });
  const watch = new IdleWatch(timeLeft(), async (wasActive) => {
    server.calls++;
    if (!server.isUp) throw new Error('No server.');
    if (timeLeft().secondsLeft <= 0) return null;
    if (wasActive) server.activeAtMs = Date.now();
    return timeLeft();
  });
  async function pass(minutes: number, eachSecond = () => {}) {
    for (let second = 0; second < minutes * 60; second++) {
      vi.setSystemTime(Date.now() + 1000);
      eachSecond();
      await watch.tick();
    }
    return watch.state;
  }
  return { server, watch, pass };
}

test('an hour of scrolling costs a call a minute, and brings no warning', async () => {
  const { server, watch, pass } = openTab();
  expect(await pass(60, () => watch.touch())).toBe('fine');
  expect(server.calls).toBe(60);
});

test('the warning comes two minutes ahead, and only an answer ends it', async () => {
  const { watch, pass } = openTab();
  expect(await pass(28.5)).toBe('fine');
  expect(await pass(0.5)).toEqual({ secondsLeft: 120, canExtend: true });
  expect(await pass(1, () => watch.touch())).toEqual({ secondsLeft: 60, canExtend: true });
  await watch.stay();
  expect(await pass(27.5)).toBe('fine');
  expect(await pass(2.5)).toBe('ended');
});

test('work in another tab keeps this one open, and answers its warning', async () => {
  const { server, pass } = openTab();
  expect(await pass(60, () => (server.activeAtMs = Date.now()))).toBe('fine');
  expect(await pass(29)).toMatchObject({ secondsLeft: 60 });
  server.activeAtMs = Date.now();
  expect(await pass(0.25)).toBe('fine');
});

test('without a server, a reader at work is left alone, and the screen clears once they go', async () => {
  const { server, watch, pass } = openTab();
  server.isUp = false;
  expect(await pass(45, () => watch.touch())).toBe('fine');
  expect(await pass(29)).toMatchObject({ secondsLeft: 60 });
  expect(await pass(1)).toBe('ended');
});

test.each([true, false])(
  'waking a computer that slept too long does not bring it back (server up: %s)',
  async (isUp) => {
    const { server, watch, pass } = openTab();
    server.isUp = isUp;
    vi.setSystemTime(Date.now() + 3_600_000);
    expect(await pass(1 / 60, () => watch.touch())).toBe('ended');
  },
);

import { expect, test } from 'vitest';
import { ActiveClock } from './active-clock';

function secondsOf(
  lengthS: number,
  touchedAtS: number[],
  isVisible: (second: number) => boolean = () => true,
): number {
  const clock = new ActiveClock(0);
  for (let second = 1; second <= lengthS; second++) {
    clock.tick(second * 1000, isVisible(second));
    if (touchedAtS.includes(second)) clock.touch(second * 1000);
  }
  return clock.seconds;
}

test('time counts for a minute after each touch, while the page is visible', () => {
  expect(secondsOf(100, [50])).toBe(100);
  expect(secondsOf(3600, [10, 3590])).toBe(70 + 10);
  expect(secondsOf(50, [], (second) => second > 20)).toBe(30);
});

test('a computer that slept adds nothing', () => {
  const clock = new ActiveClock(0);
  clock.tick(1000, true);
  clock.touch(3_600_000);
  clock.tick(3_600_000, true);
  expect(clock.seconds).toBe(1);
});

import { expect, it } from 'vitest';
import { COLOURS, inkOn, luminance, rampColour } from './style';

const contrast = (a: string, b: string) => {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
};
const RATINGS = [0, 0.25, 0.5, 0.75, 1].map(rampColour);

it("has WCAG's own contrast for black and for its example grey on white", () => {
  expect([contrast('#000000', '#ffffff'), contrast('#767676', '#ffffff')]).toEqual([
    expect.closeTo(21, 6),
    expect.closeTo(4.54, 2),
  ]);
});

it('tells each rating from the next by lightness alone, as in grey print', () => {
  for (let step = 1; step < RATINGS.length; step++) {
    expect(luminance(RATINGS[step])).toBeLessThan(luminance(RATINGS[step - 1]));
    expect(contrast(RATINGS[step], RATINGS[step - 1])).toBeGreaterThan(1.4);
  }
});

it("writes on every fill with the contrast of WCAG's level AA", () => {
  for (const fill of [...RATINGS, ...COLOURS]) expect(contrast(fill, inkOn(fill)), fill).toBeGreaterThan(4.5);
});

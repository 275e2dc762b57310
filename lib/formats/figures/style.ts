import type { EChartsOption } from 'echarts';

/** One definition of a chart serves the page, print and the publication's files. */
export interface Drawing {
  option: EChartsOption;
  height: number;
}

export interface Look {
  /** Of text and axes. */
  ink: string;
  fontFamily: string;
  fontSize: number;
  width: number;
}

/** Marks a chart's element with the table's cell that it draws. */
export interface AtCell {
  cell: [row: number, column: number];
}

/** Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. No chart relies on them alone. */
export const COLOURS = ['#e69f00', '#56b4e9', '#009e73', '#cc79a7', '#d55e00', '#0072b2', '#f0e442'];
export const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle', 'emptyRect', 'emptyTriangle'];
export const DASHES = [
  [8, 3],
  [2, 3],
  [8, 3, 2, 3],
  [4, 4],
  [12, 4],
  [1, 5],
];
export const RULE = 'rgba(128,128,128,0.3)';

const channelsOf = (colour: string): number[] =>
  [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const RAMP = ['#eef5fc', '#8fbfe3', '#2f74b5', '#0b2f66'].map(channelsOf);

/** One hue from light to dark, so that the order survives grey print. */
export function rampColour(share: number): string {
  const position = Math.min(1, Math.max(0, share)) * (RAMP.length - 1);
  const step = Math.min(RAMP.length - 2, Math.floor(position));
  const mixed = RAMP[step].map((low, at) => Math.round(low + (RAMP[step + 1][at] - low) * (position - step)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** WCAG's relative luminance. */
export function luminance(colour: string): number {
  const [red, green, blue] = channelsOf(colour).map((c) =>
    c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export const inkOn = (colour: string): string => (luminance(colour) > 0.179 ? '#000000' : '#ffffff');

/** A name on one line, without the characters that XML forbids. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ');

export const shortened = (text: string, length: number): string =>
  [...oneLine(text)].length > length ? `${[...oneLine(text)].slice(0, length - 1).join('')}…` : oneLine(text);

/** A long name, broken at the space nearest its middle. */
export function twoLines(text: string, length: number): string {
  const line = shortened(text, 2 * length);
  const space = line.length > length ? line.lastIndexOf(' ', line.length / 2 + 3) : -1;
  return space < 0 ? line : `${line.slice(0, space)}\n${line.slice(space + 1)}`;
}

/** One hue, more opaque for more. It lies over a dark page as well as over paper, and the page's own ink reads on it. */
export const tint = (share: number): string =>
  `rgba(47,116,181,${(0.85 * Math.min(1, Math.max(0, share))).toFixed(3)})`;

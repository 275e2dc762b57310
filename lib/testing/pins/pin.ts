import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';

/**
 * What scripts may count on. For each operation or command, each field's path has words: its types, its values
 * in quotes, `required`, and limits such as `maxLength=200`. A path that begins with `in` is what a caller sends.
 */
export type Pin = Record<string, Record<string, string[]>>;

const SEPARATOR = ' | ';

function textOf(pin: Pin): string {
  const lines = Object.keys(pin)
    .sort()
    .flatMap((name) => [
      name,
      ...Object.entries(pin[name]).map(([field, words]) => `  ${[field, ...words].join(SEPARATOR)}`),
    ]);
  return `${lines.join('\n')}\n`;
}

function pinIn(text: string): Pin {
  const pin: Pin = {};
  let fields: Pin[string] = {};
  for (const line of text.split(/\r?\n/).filter(Boolean)) {
    const [field, ...words] = line.slice(2).split(SEPARATOR);
    if (line.startsWith('  ')) fields[field] = words;
    else pin[line] = fields = {};
  }
  return pin;
}

const isLimit = (word: string) => /^(m(in|ax)\w*|exclusive\w+|pattern|format)=/.test(word);
const isValue = (word: string) => word.startsWith('"');

function isLooser(limit: string, before: string[]): boolean {
  const [name, bound] = limit.split('=');
  const earlier = Number(before.find((word) => word.startsWith(`${name}=`))?.split('=')[1]);
  return /min/i.test(name) ? Number(bound) < earlier : Number(bound) > earlier;
}

/** A caller may go on sending all that it sent, and gets no type that it did not expect. */
function breakingWords(field: string, before: string[], now: string[]): string[] {
  const [lost, gained] = [before.filter((it) => !now.includes(it)), now.filter((it) => !before.includes(it))];
  const restricts = (word: string) =>
    word === 'required' ||
    (isLimit(word) && !isLooser(word, before)) ||
    (isValue(word) && !before.some(isValue));
  const [badLosses, badGains] = /^in\b/.test(field)
    ? [lost.filter((word) => word !== 'required' && !isLimit(word)), gained.filter(restricts)]
    : [lost, gained.filter((word) => word !== 'required' && !isValue(word))];
  return [...badLosses.map((word) => `lost ${word}`), ...badGains.map((word) => `gained ${word}`)];
}

export function breakingChanges(pinned: Pin, current: Pin): string[] {
  return Object.entries(pinned).flatMap(([name, before]) => {
    const now = current[name];
    if (!now) return `${name} is gone`;
    const changed = Object.entries(before).flatMap(([field, words]) =>
      (now[field] ? breakingWords(field, words, now[field]) : ['is gone']).map((what) => `${field} ${what}`),
    );
    const parentOf = (field: string) => field.slice(0, field.lastIndexOf('.'));
    const demanded = Object.entries(now)
      .filter(([field, words]) => /^in\b/.test(field) && !before[field] && words.includes('required'))
      .filter(([field]) => !parentOf(field).includes('.') || before[parentOf(field)])
      .map(([field]) => `${field} is new and required`);
    return [...changed, ...demanded].map((change) => `${name}: ${change}`);
  });
}

/** A breaking change fails, and `--update` does not record it. An addition fails until `npm run pin` records it. */
export async function expectPinned(name: string, current: Pin): Promise<void> {
  const file = path.join(import.meta.dirname, `${name}.pin.txt`);
  const pinned = existsSync(file) ? pinIn(readFileSync(file, 'utf8')) : {};
  expect(breakingChanges(pinned, current), "changes that would break a user's script").toEqual([]);
  await expect(textOf(current), 'additions, which `npm run pin` records').toMatchFileSnapshot(file);
}

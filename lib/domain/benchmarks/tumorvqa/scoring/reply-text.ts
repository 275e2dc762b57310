import { withoutThinking } from './authors-parsing';

const STATED =
  /\b(?:answer|conclusion|correct (?:option|choice)|best (?:option|choice))["']?\s*(?:(?:is|would be|should be)\b\s*:?|[:=])\s*/gi;

// A model that loops can say one thing a thousand times. An answer stands at the start or the end.
const END_LENGTH = 3000;
const MOST_STATEMENTS = 3;

/** The reply without reasoning blocks and mark-up. Some servers drop the opening tag of a block. */
export function plainReply(reply: string): string {
  const whole = withoutThinking(reply).replace(/^[^]*<\/think>/, '');
  const said =
    whole.length > 2 * END_LENGTH ? `${whole.slice(0, END_LENGTH)}\n${whole.slice(-END_LENGTH)}` : whole;
  const marked = [...said.matchAll(/<answer>([^]*?)<\/answer>|\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/gi)].at(-1);
  return (marked ? (marked[1] ?? marked[2]) : said)
    .replace(/\\(?:text|mathrm|textbf)\b|[*`${}]/g, '')
    .replace(/[−–]/g, '-')
    .trim();
}

/** Where to look for the answer, in order: after each "the answer is", the last first, and then the whole reply. */
export function answerPlaces(reply: string): string[] {
  const said = plainReply(reply);
  const stated = [...said.matchAll(STATED)]
    .slice(-MOST_STATEMENTS)
    .map((found) => said.slice(found.index + found[0].length));
  return [...stated.reverse(), said];
}

/** What `read` first makes of those places. */
export function firstRead<Value>(reply: string, read: (text: string) => Value | null): Value | null {
  for (const text of answerPlaces(reply)) {
    const value = read(text);
    if (value !== null) return value;
  }
  return null;
}

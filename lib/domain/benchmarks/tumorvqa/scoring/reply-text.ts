import { withoutThinking } from './authors-parsing';

const STATED =
  /\b(?:answer|conclusion|correct (?:option|choice)|best (?:option|choice))["']?\s*(?:(?:is|would be|should be)\b\s*:?|[:=])\s*/gi;

/** The reply without reasoning blocks and mark-up. Some servers drop the opening tag of a block. */
export function plainReply(reply: string): string {
  const said = withoutThinking(reply).replace(/^[^]*<\/think>/, '');
  const marked = [...said.matchAll(/<answer>([^]*?)<\/answer>|\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/gi)].at(-1);
  return (marked ? (marked[1] ?? marked[2]) : said)
    .replace(/\\(?:text|mathrm|textbf)\b|[*`${}]/g, '')
    .replace(/[−–]/g, '-')
    .trim();
}

/** Where to look for the answer, in order: after each "the answer is", the last first, and then the whole reply. */
export function answerPlaces(reply: string): string[] {
  const said = plainReply(reply);
  const stated = [...said.matchAll(STATED)].map((found) => said.slice(found.index + found[0].length));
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

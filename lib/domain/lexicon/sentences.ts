import type { Span } from './words';

export interface Sentence extends Span {
  /** The heading that it stands under, such as "Liver", or an empty string. */
  heading: string;
  /** It opens a paragraph, a numbered point or a section, so it does not go on about the sentence before. */
  opens: boolean;
}

const STOP = String.raw`(?<!\b(?:vs|approx|e\.g|i\.e|dr|cf|incr|decr|fig|im|img|ser))(?:[.!]+(?=\s|$)|\?(?=\s))`;
/** Exports often lose the space after a full stop. */
const GLUED_STOP = String.raw`(?<=[\p{L})]{2})\.(?=\p{L}{2})`;
const BREAK = new RegExp(`${STOP}|${GLUED_STOP}|\\n`, 'giu');
const MARKER = /^\s*(?:(?:[-*•#]+|\(?\d{1,2}[.)](?!\d)|\d{1,2}-(?=\s*\p{L}{3}))\s*)*/u;
const HEADING = /^(\p{L}[\p{L} ,/&-]{1,45})\**:\**\s*/u;
const NOT_FINDINGS =
  /^(?:(?:clinical )?(?:history|indications?|information|question)|reason for \w+|technique|protocol|comparisons?|recommendations?|exam(?:ination)?)$/i;
const OPEN_ENDED = /(?:,|\b(?:the|an?|of|in|on|at|to|and|or|with|is|are|has|have|no|left|right))\s*$/i;

/** A line end inside a sentence comes from wrapping, if the words on either side of it read on. */
function isWrapped(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 12), at), text.slice(at + 1, at + 12)];
  if (/^[ \t\r]*(?:\n|[-*•]|\d{1,2}[.)]\s)/.test(after) || /\n\s*$/.test(before)) return false;
  return OPEN_ENDED.test(before) || /^[ \t]*(?:[\p{Ll}(]|\d[\d.]*[ \t]*(?:[mc]m|x))/u.test(after);
}

/**
 * A report's sentences, without headings, list markers, and sections such as history and technique.
 * `isHeading` tells "Liver:" from "Right upper lobe nodule:".
 */
export function splitSentences(text: string, isHeading: (label: string) => boolean): Sentence[] {
  const ends = [...text.matchAll(BREAK)].filter((mark) => mark[0] !== '\n' || !isWrapped(text, mark.index));
  const sentences: Sentence[] = [];
  let [from, heading, opens] = [0, '', true];
  for (const end of [...ends.map((mark) => mark.index + mark[0].length), text.length]) {
    const marker = MARKER.exec(text.slice(from, end))?.[0] ?? '';
    let start = from + marker.length;
    opens ||= marker.trim() !== '';
    for (let label; (label = HEADING.exec(text.slice(start, end))); start += label[0].length) {
      if (!NOT_FINDINGS.test(label[1].trim()) && !isHeading(label[1])) break;
      [heading, opens] = [label[1].trim(), true];
    }
    const body = text.slice(start, end).trimEnd();
    if (/\p{L}/u.test(body)) {
      // Only the first sentence is sure to belong to such a section: findings often follow without a heading.
      if (NOT_FINDINGS.test(heading)) heading = '';
      else sentences.push({ start, end: start + body.length, heading, opens });
      opens = false;
    }
    if (
      sentences.at(-1)?.heading === heading &&
      !opens &&
      /^\r?\n[ \t\r]*\n/.test(text.slice(end, end + 40))
    ) {
      [heading, opens] = ['', true];
    }
    from = end;
  }
  return sentences;
}

const MARKUP =
  /<\/?[a-z][a-z\d]{0,9}(?: [^<>]{0,200}=[^<>]{0,200})? ?\/?>|&nbsp;|\p{Cc}\[[\d;]{0,12}m|\*\*/giu;

/** Blanks HTML tags, bold marks and terminal colours, and keeps every offset. */
export const withoutMarkup = (text: string): string =>
  text.replace(MARKUP, (mark) => (/^<(?:br|\/p|\/li|\/div)\b/i.test(mark) ? '\n' : '').padEnd(mark.length));

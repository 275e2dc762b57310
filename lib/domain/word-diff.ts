import { diffArrays } from 'diff';

export interface Stretch {
  change: 'kept' | 'removed' | 'added';
  text: string;
}

/** Beyond this a text has been written anew, and a diff would be slow and say nothing. */
const MOST_EDITS = 600;
/** A measurement such as 1.5 stays whole, so that it is never shown as half changed. */
const TOKEN = /\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|\s+|[^]/gu;

const isSpace = (text: string): boolean => text.trim() === '';

/** The kept and removed stretches spell `before`; the kept and added ones, `after`. */
export function diffWords(before: string, after: string): Stretch[] {
  const parts = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], {
    maxEditLength: MOST_EDITS,
  });
  const stretches: Stretch[] = [];
  let [removed, added] = parts ? ['', ''] : [before, after];
  const flush = (): void => {
    if (removed) stretches.push({ change: 'removed', text: removed });
    if (added) stretches.push({ change: 'added', text: added });
    [removed, added] = ['', ''];
  };
  parts?.forEach((part, at) => {
    const text = part.value.join('');
    const isKept = !part.added && !part.removed;
    // A space between two changed words belongs to the change, or a phrase would be shown in splinters.
    if (isKept && !(isSpace(text) && at > 0 && at < parts.length - 1)) {
      flush();
      stretches.push({ change: 'kept', text });
    } else {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    }
  });
  flush();
  return stretches;
}

const WORDS_AROUND = 3;
const LEAD = new RegExp(`(?:\\S+\\s*){1,${WORDS_AROUND}}$`);
const TRAIL = new RegExp(`^(?:\\s*\\S+){1,${WORDS_AROUND}}`);
const LONGEST_CONTEXT = 80;

/** One line for each change, with a few words on either side: `nodule in the [left → right] upper lobe`. */
export function describeChanges(before: string, after: string): string[] {
  const stretches = diffWords(before, after);
  return stretches.flatMap(({ change, text }, at) => {
    if (change === 'kept' || (change === 'added' && stretches[at - 1]?.change === 'removed')) return [];
    const replacement = stretches.at(at + 1)?.change === 'added' ? stretches[at + 1].text : null;
    if (isSpace(text) && isSpace(replacement ?? '')) return [];
    const said = replacement ? `${text} → ${replacement}` : `${change}: ${text.trim()}`;
    const lead = LEAD.exec(stretches[at - 1]?.text.slice(-LONGEST_CONTEXT) ?? '')?.[0] ?? '';
    const trail = TRAIL.exec(stretches[at + (replacement ? 2 : 1)]?.text ?? '')?.[0] ?? '';
    return `${lead}[${said}]${trail}`.replace(/\s+/g, ' ').trim();
  });
}

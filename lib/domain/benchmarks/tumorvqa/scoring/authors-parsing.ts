// The reading of replies by which DeepTumorVQA's published figures were made, with its faults.

/** Without `<think>` blocks, closed or not. */
export const withoutThinking = (reply: string): string =>
  reply.replace(/<think>[^]*?(?:<\/think>|$)/g, '').trim();

/** "Answer: C" reads as A. */
export function authorsLetter(reply: string): string | null {
  const said = withoutThinking(reply).toUpperCase();
  return /^[A-D]|(?<![\p{L}\p{N}_])[A-D](?![\p{L}\p{N}_])/u.exec(said)?.[0] ?? null;
}

/** The first number: "1,250" reads as 1. */
export function authorsNumber(text: string): number | null {
  const found = /-?\d+\.?\d*/.exec(text);
  return found && Number(found[0]);
}

/** "Nodule present" reads as no. */
export function authorsYes(text: string): boolean | null {
  const said = text.trim().toLowerCase();
  if (/^(?:yes|no)/.test(said)) return said.startsWith('yes');
  const words = said.split(/[^\p{L}\p{N}_]/u);
  return words.includes('yes') || (words.includes('no') ? false : null);
}

export const authorsWording = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_\s-]/gu, '')
    .replace(/\s+/g, ' ');

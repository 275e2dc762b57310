/** White space as Python sees it, since the metrics must equal those of Python libraries. */
const WORD = new RegExp(String.raw`[^\p{White_Space}\x1c-\x1f]+`, 'gu');

export const splitAtSpaces = (text: string): string[] => text.match(WORD) ?? [];

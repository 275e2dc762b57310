/** Words and numbers, in lower case. A decimal comma becomes a point. */
export const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(\d),(\d)/g, '$1.$2')
    .match(/\d+(?:\.\d+)?|\p{L}+|[<>≤≥%]|(?<![\p{L}\d])[-−](?=\d)/gu) ?? [];

const FILLER = new Set(
  `a an the is are was were be been it its this that these those there of in on at to for with by as and does do did
  has have what which where side sided located seen observed noted present found situated lie lies s`.split(
    /\s+/,
  ),
);

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=\p{L}{2}[^sui])s$/u, '');

/** The words that carry the meaning, in order. Negations and directions are among them. */
export const contentWords = (text: string): string[] =>
  wordsOf(text)
    .filter((word) => !FILLER.has(word))
    .map(singular);

/** Equal but for case, spacing and punctuation. */
export const sameWording = (a: string, b: string): boolean => wordsOf(a).join(' ') === wordsOf(b).join(' ');

/** Equal but for filler too, as "On the right." and "right side" are. */
export const sameContent = (a: string, b: string): boolean =>
  contentWords(a).join(' ') === contentWords(b).join(' ');

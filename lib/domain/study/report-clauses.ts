/** Enough of a report's grammar to find, alter or drop what it says about one finding. */

const SENTENCE_END = /(?<=[.!?]\s+)(?=\p{Lu}|\d)/u;
const JOINT = /(;\s+|,?\s+and\s+(?=(?:the|an?)\s)|,\s+(?:while|whereas|but|with(?=\s+an?\s))\s+)/;
const DENIAL = /\b(?:no(?! longer)|without)\b/i;

const PLACE_AXES = [
  ['left', 'right'],
  ['upper', 'middle', 'lower'],
];
const NO_FINDING = new Set(
  `a an the in of on at to from and or with is are was were has have had been it its this that there which now
  not both lung lobe segment side sided pulmonary pleural solid small large mild moderate size mm cm measure
  measuring new newly increased decreased grown stable unchanged resolved seen observed noted previous prior
  current examination scan study compared left right upper middle lower`.split(/\s+/),
);

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const findingWords = (text: string): string[] =>
  wordsOf(text)
    .flatMap((word) => (NO_FINDING.has(word) ? [] : [word.replace(/s$/, '')]))
    .filter((word) => !NO_FINDING.has(word));

/** The clause names the finding, does not deny it, and puts it on no other side and in no other lobe. */
export function isAbout(clause: string, finding: string): boolean {
  const [said, meant] = [wordsOf(clause), wordsOf(finding)];
  const isElsewhere = PLACE_AXES.some((axis) => {
    const [here, there] = [said, meant].map((words) => axis.filter((place) => words.includes(place)));
    return here.length > 0 && there.length > 0 && !here.some((place) => there.includes(place));
  });
  const names = findingWords(finding);
  return !isElsewhere && !DENIAL.test(clause) && findingWords(clause).some((word) => names.includes(word));
}

/** Gives each clause to `edit`, and joins what comes back. An empty clause is dropped with its joint. */
export function editClauses(text: string, edit: (clause: string) => string): string {
  const sentences = text.split(SENTENCE_END).map((sentence) => {
    const body = sentence.trimEnd().replace(/[.!?]$/, '');
    const parts = body.split(JOINT);
    let kept = '';
    for (let at = 0; at < parts.length; at += 2) {
      const clause = edit(parts[at]);
      if (kept && clause) kept += parts[at - 1] + clause;
      else if (clause) kept = at > 0 ? clause[0].toUpperCase() + clause.slice(1) : clause;
    }
    return kept && kept + sentence.slice(body.length);
  });
  // A space left at the end would show that a sentence is gone.
  return sentences.at(-1) ? sentences.join('') : sentences.join('').trimEnd();
}

export function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  editClauses(text, (clause) => (clauses.push(clause), clause));
  return clauses.filter(Boolean);
}

/** Exchanges each word for its opposite, keeping a capital. */
export function swapWords(text: string, opposites: [string, string][]): string {
  const other = new Map([...opposites.map(([a, b]) => [b, a] as const), ...opposites]);
  return text.replace(/\p{L}+/gu, (word) => {
    const swapped = other.get(word.toLowerCase());
    if (!swapped) return word;
    if (word === word.toUpperCase()) return swapped.toUpperCase();
    return word === word.toLowerCase() ? swapped : swapped[0].toUpperCase() + swapped.slice(1);
  });
}

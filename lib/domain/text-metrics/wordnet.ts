/** WordNet's rules for taking an inflection off a word, by part of speech. */
const INFLECTIONS: Record<string, string[][]> = Object.fromEntries(
  Object.entries({
    noun: 's: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y',
    verb: 's: ies:y es:e es: ed:e ed: ing:e ing:',
    adj: 'er: est: er:e est:e',
  }).map(([part, rules]) => [part, rules.split(' ').map((rule) => rule.split(':'))]),
);

interface Part {
  inflections: string[][];
  /** By a member in lower case. */
  synsets: Map<string, string[][]>;
  baseForms: Map<string, string[]>;
}

/** As much of WordNet as METEOR needs. */
export class WordNet {
  private readonly parts: Part[] = [];
  private readonly known = new Map<string, Set<string>>();

  /**
   * A line `# noun` opens a part of speech. A line `= geese goose` gives an irregular form's base forms. Any other
   * line is a synset.
   */
  constructor(listing: string) {
    for (const line of listing.split('\n')) {
      const words = line.split(' ');
      const part = this.parts[this.parts.length - 1];
      if (words[0] === '#')
        this.parts.push({
          inflections: INFLECTIONS[words[1]] ?? [],
          synsets: new Map(),
          baseForms: new Map(),
        });
      else if (words[0] === '=') part.baseForms.set(words[1], words.slice(2));
      else
        for (const word of words) {
          const key = word.toLowerCase();
          if (!part.synsets.get(key)?.push(words)) part.synsets.set(key, [words]);
        }
    }
  }

  /** The single words that share a synset with any base form of this lower-case word. */
  synonymsOf(word: string): Set<string> {
    let synonyms = this.known.get(word);
    if (synonyms) return synonyms;
    const members = this.parts.flatMap(({ inflections, synsets, baseForms }) => {
      const bases =
        baseForms.get(word) ??
        inflections.flatMap(([from, to]) => (word.endsWith(from) ? word.slice(0, -from.length) + to : []));
      return [word, ...bases].flatMap((form) => synsets.get(form)?.flat() ?? []);
    });
    synonyms = new Set(members.filter((member) => !member.includes('_')));
    this.known.set(word, synonyms);
    return synonyms;
  }
}

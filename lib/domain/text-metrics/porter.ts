// Porter's stemmer (1980) with NLTK's amendments, which rouge-score and METEOR both use. The stemmers on npm
// follow other variants, and so give other scores.

const IRREGULAR = new Map(
  Object.entries({
    sky: 'sky',
    skies: 'sky',
    dying: 'die',
    lying: 'lie',
    tying: 'tie',
    news: 'news',
    inning: 'inning',
    innings: 'inning',
    outing: 'outing',
    outings: 'outing',
    canning: 'canning',
    cannings: 'canning',
    howe: 'howe',
    proceed: 'proceed',
    exceed: 'exceed',
    succeed: 'succeed',
  }),
);

/** "c" for each consonant and "v" for each vowel. A y is a vowel after a consonant. */
function shapeOf(word: string): string {
  let [shape, last] = ['', ''];
  for (const letter of word) {
    last = 'aeiou'.includes(letter) || (letter === 'y' && last === 'c') ? 'v' : 'c';
    shape += last;
  }
  return shape;
}

const measureOf = (stem: string): number => shapeOf(stem).split('vc').length - 1;

function endsShort(stem: string): boolean {
  const shape = shapeOf(stem);
  return shape === 'vc' || (shape.endsWith('cvc') && !/[wxy]$/.test(stem));
}

/** The first suffix that fits decides, even if its stem is then too short to lose it. */
function suffixStep(rules: string, leastMeasure: number): (word: string) => string {
  const pairs = rules.split(/\s+/).map((rule) => rule.split(':'));
  return (word) => {
    const [suffix, replacement = ''] = pairs.find(([ending]) => word.endsWith(ending)) ?? [];
    if (!suffix) return word;
    const stem = word.slice(0, -suffix.length);
    if (suffix === 'ion' && !/[st]$/.test(stem)) return word;
    return measureOf(suffix === 'logi' ? `${stem}l` : stem) >= leastMeasure ? stem + replacement : word;
  };
}

const plural = suffixStep('sses:ss ies:i ss:ss s', 0);
const doubleSuffix = suffixStep(
  `ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous ization:ize
  ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble fulli:ful logi:log`,
  1,
);
const adjective = suffixStep('icate:ic ative alize:al iciti:ic ical:ic ful ness', 1);
const lastSuffix = suffixStep(
  'al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize',
  2,
);

function participle(word: string): string {
  if (word.endsWith('ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('eed')) return measureOf(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const stem = word.replace(/(?:ed|ing)$/, '');
  if (stem === word || !shapeOf(stem).includes('v')) return word;
  if (/(?:at|bl|iz)$/.test(stem)) return `${stem}e`;
  if (stem.at(-1) === stem.at(-2) && shapeOf(stem).endsWith('c'))
    return /[lsz]$/.test(stem) ? stem : stem.slice(0, -1);
  return measureOf(stem) === 1 && endsShort(stem) ? `${stem}e` : stem;
}

function finalY(word: string): string {
  const stem = word.slice(0, -1);
  return word.endsWith('y') && stem.length > 1 && shapeOf(stem).endsWith('c') ? `${stem}i` : word;
}

function finalLetter(word: string): string {
  const stem = word.slice(0, -1);
  const measure = measureOf(stem);
  const kept = word.endsWith('e') && (measure > 1 || (measure === 1 && !endsShort(stem))) ? stem : word;
  return kept.endsWith('ll') && measureOf(kept.slice(0, -1)) > 1 ? kept.slice(0, -1) : kept;
}

/** Takes a word in lower case. */
export function porterStem(word: string): string {
  if (word.length <= 2) return word;
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  const plain = finalY(participle(/^.ies$/.test(word) ? word.slice(0, -1) : plural(word)));
  const shorter = doubleSuffix(plain);
  return finalLetter(lastSuffix(adjective(plain.endsWith('alli') ? doubleSuffix(shorter) : shorter)));
}

/** For many texts, whose words repeat. */
export function rememberingStemmer(): (word: string) => string {
  const stems = new Map<string, string>();
  return (word) => {
    let stem = stems.get(word);
    if (stem === undefined) stems.set(word, (stem = porterStem(word)));
    return stem;
  };
}

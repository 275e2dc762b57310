import { findWrittenDates } from './written-dates';

export interface Identifier {
  kind: 'name' | 'date' | 'recordNumber' | 'contact';
  /** UTF-16 code units: `text` is the report's `slice(start, end)`. */
  start: number;
  end: number;
  text: string;
}

/** Lets a label match in any case inside a pattern whose name must be capitalised. */
const anyCase = (words: string): string => words.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);

const NOT_NAMES = anyCase(
  'the|a|an|no|not|none|unknown|anonymous|anonymized|redacted|ct|mri?|pet|md|dob|mrn|id|age|sex|date|male|female|' +
    'findings?|impressions?|technique|history|indication|comparison|patient|radiologist|physician|' +
    'emergency|referring|attending|dr|prof|on|at|is|was|has|with|and|x+',
);
const WORD = String.raw`(?!(?:${NOT_NAMES})(?![\p{L}'’]))\p{Lu}[\p{L}\p{M}'’-]{1,30}`;
const INITIALS = String.raw`(?:\p{Lu}\. ?){0,3}`;
const PARTICLE = '(?:(?:van|von|der|den|de|del|da|di|la|le|bin|al) ){0,2}';
const NAME = `${INITIALS}${PARTICLE}${WORD}(?:(?:,? |\\^)${INITIALS}${PARTICLE}${WORD}){0,3}`;
const ROLES = anyCase(
  "patient(?:'s)?(?: name)?|name|surname|radiologist|physician|attending|resident|technologist",
);
const ACTS = anyCase(
  '(?:signed|dictated|reported|read|reviewed|verified|approved|referred|ordered|requested|interpreted) by|' +
    'discussed with|(?:communicated|phoned|called) to',
);
const RECORD_LABELS =
  'mrn|medical record|record|accession|acc|patient id|id|ssn|nhs|(?:hospital|protocol|case|file|patient) (?=n[ou]|#)';
const STARTS = String.raw`(?<![\p{L}\p{N}])`;

/** The group `it` is the identifier, where a label stands before it. Bounded repeats keep the search linear. */
const rule = (kind: Identifier['kind'], source: string, flags = ''): [Identifier['kind'], RegExp] => [
  kind,
  new RegExp(STARTS + source, `dgu${flags}`),
];

/** These know what they found, so they win over a date of the same digits. */
const LABELLED = [
  rule('contact', String.raw`(?<![.+_-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}`),
  rule(
    'contact',
    String.raw`(?:tel|telephone|phone|fax|pager|mobile)[ .:#]{1,4}(?<it>[+(]{0,2}\d[\d ().-]{3,18}\d)`,
    'i',
  ),
  rule(
    'recordNumber',
    String.raw`(?:${RECORD_LABELS}) ?(?:number|no)?[\s.:#=]{0,4}(?<![a-z])(?<it>(?=[a-z-]{0,8}\d)[a-z\d][a-z\d-]{2,30}[a-z\d])(?<!-?mm|-?cm)`,
    'i',
  ),
];

const BY_SHAPE = [
  rule('contact', String.raw`(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}(?!\d)`),
  rule('contact', String.raw`\+\d{1,3}(?:[ .-]?\d){8,12}(?!\d)`),
  rule('recordNumber', String.raw`\d{3}-\d\d-\d{4}(?!\d)`),
  rule('recordNumber', String.raw`[12](?:\.\d{1,39}){5,30}`),
  rule('recordNumber', String.raw`(?<!\d[.,])[A-Z]{0,4}\d{6,30}(?![\p{L}\d]|[.,]\d| ?[mc][ml])`),
  // Not DR or MR, which are modalities.
  rule('name', String.raw`(?:Dr|Prof|Professor|Doctor|Mrs?|Ms|Miss)(?:\. ?| )(?<it>${NAME})`),
  rule('name', String.raw`(?:DR|MRS|PROF)\. ?(?<it>${NAME})`),
  rule('name', String.raw`(?:(?:${ROLES}) ?:|(?:${ACTS}):?)[ \t]{1,8}(?<it>${NAME})`),
  rule('name', String.raw`(?<it>${NAME}),? (?:M\.D\.|MD|D\.O\.|MBBS|FRCR|PhD|RN)(?![\p{L}\d])`),
];

const WORDS = /\p{L}[\p{L}\p{M}]*/gu;
const fold = (word: string): string =>
  word.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase().toLowerCase();

/** Surnames and placeholders that are also report wording. They count only beside another part of the name. */
const ORDINARY = new Set(
  (
    'small long short low large little white black gray grey brown green head hand back bone heart lung liver ' +
    'chest colon field glass ground mass ring wall cross day may will mark well best good new left right the ' +
    'and are can has her his not see was van von der del patient test anonymous anonymized anon unknown name ' +
    'phantom case study scan'
  ).split(' '),
);

type Span = Omit<Identifier, 'text'>;

function knownNameSpans(text: string, knownNames: string[]): Span[] {
  const parts = new Set(knownNames.flatMap((name) => name.match(WORDS) ?? []).map(fold));
  const runs: (Span & { words: string[] })[] = [];
  for (const { 0: word, index } of parts.size > 0 ? text.matchAll(WORDS) : []) {
    if (!parts.has(fold(word))) continue;
    const last = runs.at(-1);
    if (last && index - last.end <= 2 && /^[ ,^'’-]+$/.test(text.slice(last.end, index))) {
      last.end = index + word.length;
      last.words.push(word);
    } else runs.push({ kind: 'name', start: index, end: index + word.length, words: [word] });
  }
  return runs
    .filter(({ words }) =>
      words.length > 1
        ? words.some((word) => word !== word.toLowerCase() || !ORDINARY.has(word))
        : words[0].length > 2 && !ORDINARY.has(fold(words[0])),
    )
    .map(({ kind, start, end }) => ({ kind, start, end }));
}

function matches(text: string, rules: typeof LABELLED): Span[] {
  return rules.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), (match) => {
      const [start, end] = match.indices?.groups?.it ?? [match.index, match.index + match[0].length];
      return { kind, start, end };
    }),
  );
}

/**
 * Likely identifiers in English report text, in order and without overlaps. It is a warning, not a guarantee:
 * a name with no title or label is found only through `knownNames`, which may be in DICOM's DOE^JANE form.
 */
export function findIdentifiers(text: string, knownNames: string[] = []): Identifier[] {
  const taken = new Uint8Array(text.length);
  return [
    ...matches(text, LABELLED),
    ...findWrittenDates(text).map(({ start, end }): Span => ({ kind: 'date', start, end })),
    ...matches(text, BY_SHAPE),
    ...knownNameSpans(text, knownNames),
  ]
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end))
    .sort((a, b) => a.start - b.start)
    .map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
}

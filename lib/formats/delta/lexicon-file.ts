import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { entriesOf, Lexicon } from '@/lib/domain/lexicon/lexicon';
import { LEXICON_FORMAT, LEXICON_FORMAT_VERSION, type LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { decodeText } from '../tables/decode-text';
import { parseJson } from '../tables/json-table';

const MOST_READINGS = 1000;
const countReadings = (text: string): number =>
  (text.match(/\([^()]*\)/g) ?? []).reduce((count, choice) => count * choice.split('|').length, 1);

const phrase = z
  .string()
  .regex(/[\p{L}\p{N}]/u, 'a phrase needs a word')
  .refine((text) => !/[()|]/.test(text.replace(/\([^()]*\)/g, '')), 'write choices as (a|b), without nesting')
  .refine(
    (text) => countReadings(text) <= MOST_READINGS,
    `a phrase may have at most ${MOST_READINGS} readings`,
  );
const phrases = z.array(phrase);
const name = z.string().regex(/^[^()|]*[\p{L}\p{N}][^()|]*$/u, 'a name needs a word, and offers no choices');

export const lexiconSchema = z.strictObject({
  format: z.literal(LEXICON_FORMAT),
  formatVersion: z.literal(LEXICON_FORMAT_VERSION, `this DeltaRead reads version ${LEXICON_FORMAT_VERSION}`),
  name: z.string().min(1),
  version: z.coerce.string<string>().min(1),
  spellings: z.record(name, name),
  abbreviations: z.record(phrase, name),
  sides: z.strictObject({ left: phrases, right: phrases, bilateral: phrases }),
  anatomy: z.record(
    name,
    z.strictObject({
      terms: phrases.optional(),
      partOf: name.optional(),
      side: z.enum(['left', 'right']).optional(),
    }),
  ),
  findings: z.record(
    name,
    z.strictObject({
      terms: phrases.optional(),
      kindOf: name.optional(),
      anatomy: name.optional(),
      usuallyIn: name.optional(),
      mayBeCalled: z.array(name).optional(),
    }),
  ),
  attributes: z.record(name, z.record(name, phrases)),
  synonyms: z.record(name, phrases),
  stopWords: z.array(name),
}) satisfies z.ZodType<LexiconData>;

function* linkFaults({ anatomy, findings }: LexiconData): Generator<string> {
  const trees = [
    ['anatomy', 'partOf', new Map(Object.entries(anatomy).map(([key, { partOf }]) => [key, partOf]))],
    ['findings', 'kindOf', new Map(Object.entries(findings).map(([key, { kindOf }]) => [key, kindOf]))],
  ] as const;
  for (const [section, link, parents] of trees) {
    for (const [key, parent] of parents) {
      if (parent && !parents.has(parent))
        yield `${section}.${key}.${link}: "${parent}" is not under ${section}`;
      let above = parent;
      for (let step = 0; above && above !== key && step < parents.size; step++) above = parents.get(above);
      if (above === key) yield `${section}.${key}.${link}: it leads back to "${key}"`;
    }
  }
  for (const [key, finding] of Object.entries(findings)) {
    for (const link of ['anatomy', 'usuallyIn'] as const) {
      const site = finding[link];
      if (site && !Object.hasOwn(anatomy, site))
        yield `findings.${key}.${link}: "${site}" is not under anatomy`;
    }
    const unknown = finding.mayBeCalled?.find((other) => !Object.hasOwn(findings, other));
    if (unknown) yield `findings.${key}.mayBeCalled: "${unknown}" is not under findings`;
  }
}

/** A phrase with two meanings would silently take the later one. */
function* phraseFaults(lexicon: Lexicon): Generator<string> {
  for (const { term, phrases: own } of entriesOf(lexicon.data)) {
    for (const written of own) {
      const [read, ...more] = lexicon.termsIn(written);
      if (read && (more.length > 0 || read.name !== term.name || read.kind !== term.kind)) {
        yield `"${written}" stands for both the ${term.kind} "${term.name}" and the ${read.kind} "${read.name}"`;
      }
    }
  }
}

export function readLexicon(bytes: Uint8Array, file: string): Lexicon {
  const refuse = (fault: string | undefined): void => {
    if (fault) throw new InputError(`${file}: ${fault}.`);
  };
  let document: unknown;
  try {
    document = parseJson(decodeText(bytes));
  } catch (error) {
    refuse(`not valid JSON (${error instanceof Error ? error.message.replace('JSON5: ', '') : ''})`);
  }
  const { data, error } = lexiconSchema.safeParse(document);
  if (!data)
    throw new InputError(
      `${file}: ${error.issues[0].path.join('.') || 'not a lexicon'}: ${error.issues[0].message}.`,
    );
  refuse(linkFaults(data).next().value);
  const lexicon = new Lexicon(data);
  refuse(phraseFaults(lexicon).next().value);
  return lexicon;
}

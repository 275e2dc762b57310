import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { linkFaults, phraseFaults } from '@/lib/domain/lexicon/faults';
import { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { LEXICON_FORMAT, LEXICON_FORMAT_VERSION, type LexiconData } from '@/lib/domain/lexicon/lexicon-data';

/** The built-in lexicon has a few thousand. Each is compiled, by whoever opens the lexicon. */
const MOST_READINGS_IN_ALL = 100_000;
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

const readingsIn = (part: unknown): number =>
  typeof part === 'string'
    ? countReadings(part)
    : Object.entries(Object(part)).reduce(
        (sum, [key, value]) => sum + countReadings(key) - 1 + readingsIn(value),
        0,
      );

function refuse(fault: string | undefined): void {
  if (fault) throw new InputError(`${fault}.`);
}

/** Throws an InputError that gives the place and the fault. */
export function checkedLexicon(document: unknown): Lexicon {
  const { data, error } = lexiconSchema.safeParse(document);
  if (!data)
    throw new InputError(`${error.issues[0].path.join('.') || 'not a lexicon'}: ${error.issues[0].message}.`);
  if (readingsIn(data) > MOST_READINGS_IN_ALL)
    refuse(`its phrases may have at most ${MOST_READINGS_IN_ALL} readings in all`);
  refuse(linkFaults(data).next().value);
  const lexicon = new Lexicon(data);
  refuse(phraseFaults(lexicon).next().value);
  return lexicon;
}

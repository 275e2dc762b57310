import { z } from 'zod';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask, Prompt } from '@/lib/domain/prompt';
import type { Report } from '../../delta/change-event';
import { byNumber, numberedSentences } from '../../delta/prompts/numbered-sentences';
import { tag } from '../../delta/reading/tag';
import { homeOf, kindNamed } from '../catalogue';
import { isNull } from '../credit';
import { extractFacts } from '../extract-facts';
import { LOCATION, type Fact, type Observation } from '../observation';
import { placesText } from '../place';
import { forKind, qualifiersOf } from '../qualifiers';
import { quantityIn, quantityText } from '../quantity';
import { placesIn } from '../read-places';
import { findingFor, type FineSchema } from '../schema';
import { spanOfWords } from './quote';

export const FACTS_PROMPT_VERSION = '1';

const INSTRUCTIONS = `List the abnormal findings in a CT report. For each, give the sentence that states it, its name in a few words without side or size, and every attribute that the report states: location, size, density, margin, shape, number, severity, distribution, or another. Copy each value from the report, with its unit.
List separate lesions separately. Leave out what is normal or denied, advice, and sizes on earlier scans. The list may be empty. "notes", if given, says what the study means by some findings and attributes.`;

const finding = (sentence: string, name: string, attributes: Record<string, string>): object => ({
  sentence,
  finding: name,
  attributes: Object.entries(attributes).map(([attribute, value]) => ({ attribute, value })),
});

const EXAMPLES = [
  {
    data: {
      report: {
        S1: 'No ascites.',
        S2: 'A smooth 2.1 cm cyst lies in the left kidney.',
        S3: 'Mild emphysema.',
      },
    },
    reply: {
      findings: [
        finding('S2', 'renal cyst', { location: 'left kidney', size: '2.1 cm', margin: 'smooth' }),
        finding('S3', 'emphysema', { severity: 'mild' }),
      ],
    },
  },
  {
    data: { report: { S1: 'Heart size is normal.', S2: 'There is no pleural effusion.' } },
    reply: { findings: [] },
  },
];

interface Reply {
  findings: { sentence: string; finding: string; attributes: { attribute: string; value: string }[] }[];
}

const MOST_FINDINGS_A_SENTENCE = 6;

function promptFor(labels: string[]): Prompt<Reply> {
  const words = (most: number): z.ZodString => z.string().trim().min(1).max(most);
  const attributes = z.array(z.object({ attribute: words(40), value: z.string().max(200) })).max(12);
  const one = z.object({ sentence: z.enum(labels), finding: words(80), attributes });
  return {
    instructions: INSTRUCTIONS,
    examples: EXAMPLES,
    reply: z.object({ findings: z.array(one).max(MOST_FINDINGS_A_SENTENCE * labels.length) }),
    maxTokens: Math.min(4096, 256 + 128 * labels.length),
  };
}

/** What annotators have written on the schema. */
export function notesOf({ findings }: FineSchema): Record<string, string> | undefined {
  const notes = findings
    .flatMap(({ name, comment, attributes }) => [
      [name, comment],
      ...attributes.map((one) => [`${name}: ${one.name}`, one.comment]),
    ])
    .filter(([, comment]) => comment);
  return notes.length > 0 ? Object.fromEntries(notes) : undefined;
}

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s_\p{Cc}]+/gu, ' ')
    .trim();

/** The catalogue's name, if the lexicon can tell it from the model's. " or " is kept for merged findings. */
function nameOf(
  { finding: written, attributes }: Reply['findings'][number],
  schema: FineSchema,
  lexicon: Lexicon,
): string {
  const name = plain(written).replaceAll(' or ', '/');
  if (kindNamed(name) || findingFor(schema, name)) return name;
  const place = attributes.find(({ attribute }) => plain(attribute) === LOCATION)?.value;
  const measure = attributes.map(({ value }) => quantityIn(value)).find((found) => found?.unit === 'mm');
  const findings = [measure && quantityText(measure), name, place && `in the ${place}`]
    .filter(Boolean)
    .join(' ');
  return extractFacts({ findings, impression: '' }, lexicon).at(0)?.finding ?? name;
}

/** In the lexicon's names where it knows them, and otherwise as the model wrote them, for annotators to merge or remove. */
function factsOf(name: string, attribute: string, value: string, lexicon: Lexicon): Omit<Fact, 'span'>[] {
  if (attribute === LOCATION)
    return [{ attribute, value: placesText(placesIn(value, homeOf(name), lexicon)) || plain(value) }];
  const quantity = quantityIn(value);
  if (quantity?.unit) {
    const usual = { mm: 'size', HU: 'attenuation', mL: 'volume' }[quantity.unit];
    return [{ attribute: usual ?? attribute, value: quantityText(quantity) }];
  }
  const end = { role: 'word', text: '', start: value.length, end: value.length } as const;
  const known = qualifiersOf(tag(value, 0, value.length, lexicon), end, lexicon).map((fact) =>
    forKind(kindNamed(name), fact),
  );
  return known.length > 0
    ? known.map((fact) => ({ attribute: fact.attribute, value: fact.value }))
    : [{ attribute, value: plain(value) }];
}

/** A language model's triples. It cites a sentence, in which the words of each value are then looked for. */
export async function askFacts(
  report: Report,
  schema: FineSchema,
  ask: Ask,
  lexicon: Lexicon,
): Promise<Observation[]> {
  const sentences = numberedSentences(report, lexicon);
  if (sentences.length === 0) return [];
  const numbered = byNumber(sentences, 'S');
  const labels = Object.keys(numbered);
  const { findings } = await ask(promptFor(labels), { notes: notesOf(schema), report: numbered });
  return findings.map((found) => {
    const { span } = sentences[labels.indexOf(found.sentence)];
    const name = nameOf(found, schema, lexicon);
    return {
      finding: name,
      isPresent: true,
      isHedged: false,
      isPlural: /[^siu]s$/.test(found.finding),
      span: spanOfWords(found.finding, span, report),
      context: span,
      facts: found.attributes
        .filter(({ value }) => !isNull(value))
        .flatMap(({ attribute, value }) =>
          factsOf(name, plain(attribute), value, lexicon).map((fact) => ({
            ...fact,
            span: spanOfWords(value, span, report),
          })),
        ),
    };
  });
}

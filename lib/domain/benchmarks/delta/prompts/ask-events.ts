import { z } from 'zod';
import { describe } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask, Prompt } from '@/lib/domain/prompt';
import { CHANGE_TYPES, type ChangeEvent, type Report } from '../change-event';
import { eventOf, type ExtractedEvent } from '../extract-events';
import { readStatements } from '../reading/statements';
import { mayBeSame } from '../same-lesion';
import { byNumber, numberedSentences } from './numbered-sentences';

export const EVENTS_PROMPT_VERSION = '1';

const INSTRUCTIONS = `List the change events in a CT report that compares two scans. An event is one finding and how it changed:
NEW: it has appeared. RESOLVED: it has gone. INCREASED: larger, more or worse. DECREASED: smaller, fewer or better. STABLE: unchanged or persisting.
Give the sentence that states it, the finding with its side and site but without measurements or words of change, and the type.
Each event has one finding, and is listed once. Leave out what is normal or denied, what is not compared with the earlier scan, what is only said to be mentioned or not mentioned, and what could not be assessed. The list may be empty.`;

const EXAMPLES = [
  {
    data: {
      S1: 'The cyst in the left kidney measures 21 mm, previously 14 mm.',
      S2: 'No new bone lesion.',
      S3: 'Ascites has cleared, and the hiatal hernia is unchanged.',
    },
    reply: {
      events: [
        { sentence: 'S1', text: 'cyst in the left kidney', type: 'INCREASED' },
        { sentence: 'S3', text: 'ascites', type: 'RESOLVED' },
        { sentence: 'S3', text: 'hiatal hernia', type: 'STABLE' },
      ],
    },
  },
  { data: { S1: 'The thyroid is enlarged.' }, reply: { events: [] } },
  {
    data: { S1: 'A splenic infarct has developed since the last scan.' },
    reply: { events: [{ sentence: 'S1', text: 'splenic infarct', type: 'NEW' }] },
  },
  {
    data: { S1: 'The right axillary lymph node is smaller than before.' },
    reply: { events: [{ sentence: 'S1', text: 'right axillary lymph node', type: 'DECREASED' }] },
  },
];

const MOST_EVENTS_A_SENTENCE = 8;
/** For an event that the rules cannot single out in its sentence. */
const UNREAD = { sizesMm: { baseline: null, followup: null }, isHedged: false };

function promptFor(labels: string[]): Prompt<{ events: (ChangeEvent & { sentence: string })[] }> {
  const event = z.object({
    sentence: z.enum(labels),
    text: z.string().trim().min(1).max(200),
    type: z.enum(CHANGE_TYPES),
  });
  return {
    instructions: INSTRUCTIONS,
    examples: EXAMPLES,
    reply: z.object({ events: z.array(event).max(MOST_EVENTS_A_SENTENCE * labels.length) }),
    maxTokens: Math.min(4096, 256 + 64 * labels.length),
  };
}

/** The model names each event and its sentence. Side, anatomy and sizes are then read from the text, not asked for. */
export async function askEvents(report: Report, ask: Ask, lexicon: Lexicon): Promise<ExtractedEvent[]> {
  const sentences = numberedSentences(report, lexicon);
  if (sentences.length === 0) return [];
  const data = byNumber(sentences, 'S');
  const labels = Object.keys(data);
  const { events } = await ask(promptFor(labels), data);
  const statements = readStatements(report, lexicon);
  const isSame = (a: ChangeEvent, b: ChangeEvent): boolean =>
    a.type === b.type && a.text.toLowerCase() === b.text.toLowerCase();
  return events
    .filter((event, at) => events.findIndex((other) => isSame(event, other)) === at)
    .map(({ sentence, type, text }) => {
      const { span } = sentences[labels.indexOf(sentence)];
      const description = describe(text, lexicon);
      const alike = statements.filter(
        (one) =>
          one.span.section === span.section &&
          one.span.start <= span.start &&
          span.start < one.span.end &&
          mayBeSame(one.description, description, lexicon),
      );
      const { sizesMm, isHedged } = alike.length === 1 ? alike[0] : UNREAD;
      return eventOf(type, { text, description, sizesMm, isHedged, span });
    });
}

import { z } from 'zod';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { byNumber, numberedSentences } from '@/lib/domain/benchmarks/delta/prompts/numbered-sentences';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask } from '@/lib/domain/prompt';
import { MOST_QUESTIONS, type GeneratedQuestion } from './generation/generate';
import type { Answered, Ruling } from './judge/built-in-judge';
import { SPATIAL_CATEGORIES } from './question';
import type { ToValidate, Validation } from './validate';

export const PROMPT_VERSIONS = { generate: '1', validate: '1', judge: '1', guess: '1' };

const sentence = (most: number): z.ZodString => z.string().trim().min(1).max(most);

const GENERATE = `Write up to ${MOST_QUESTIONS} questions about where the findings of this CT report are: side, lobe or level, front or back, centre or edge, what a finding lies in or next to, and how far it extends.
Each must be answerable from the images by someone who has not read the report, must not contain its own answer, and must be answered by one numbered sentence. Give that sentence, the question, a short answer, and every category that applies.
Do not ask whether a thing is present, or about its size. Left and right are the patient's. The list may be empty.`;

export async function askQuestions(report: Report, ask: Ask, lexicon: Lexicon): Promise<GeneratedQuestion[]> {
  const data = byNumber(numberedSentences(report, lexicon), 'S');
  const labels = Object.keys(data);
  if (labels.length === 0) return [];
  const pair = z.object({
    sentence: z.enum(labels),
    question: sentence(300),
    answer: sentence(300),
    categories: z.array(z.enum(SPATIAL_CATEGORIES)).max(SPATIAL_CATEGORIES.length),
  });
  const example = {
    sentence: 'S2',
    question: 'Which kidney holds the cyst?',
    answer: 'The left kidney.',
    categories: [SPATIAL_CATEGORIES[0]],
  };
  const { pairs } = await ask(
    {
      instructions: GENERATE,
      examples: [
        {
          data: { S1: 'The liver is normal.', S2: 'There is a cyst in the left kidney.' },
          reply: { pairs: [example] },
        },
      ],
      reply: z.object({ pairs: z.array(pair).max(MOST_QUESTIONS) }),
      maxTokens: 2048,
    },
    data,
  );
  return pairs.map(({ sentence: label, question, answer, categories }) => ({
    question,
    answer,
    categories: SPATIAL_CATEGORIES.filter((name) => categories.includes(name)),
    support: data[label],
  }));
}

const VALIDATE = `Check a question and its answer against a CT report.
is_spatial: answering needs a location, a side, an orientation or a position relative to something else. Whether a thing is present, or its size, is not spatial.
is_relevant: the report's findings or impression support the answer, including its side.`;

export async function askValidation({ question, answer, report }: ToValidate, ask: Ask): Promise<Validation> {
  const reply = z.object({ reason: z.string().max(500), is_spatial: z.boolean(), is_relevant: z.boolean() });
  const found = await ask(
    { instructions: `${VALIDATE} Give a reason in one sentence first.`, reply, maxTokens: 256 },
    { report, question, answer },
  );
  return { isSpatial: found.is_spatial, isRelevant: report ? found.is_relevant : null, reason: found.reason };
}

const JUDGE = `Decide whether a prediction states the same clinical fact as the reference answer to a question about a CT scan.
Synonyms and another wording are correct. Another side, level, direction or structure is wrong, and so is a missing part of what was asked, an opposite yes or no, or a choice of answers. Give a reason in one sentence first.`;

export async function askRuling({ question, answer, prediction }: Answered, ask: Ask): Promise<Ruling> {
  if (!prediction.trim()) return { isCorrect: false, reason: 'The prediction is empty.' };
  const asked = { question: 'Where is the cyst?', reference: 'In the left kidney.' };
  const found = await ask(
    {
      instructions: JUDGE,
      examples: [
        {
          data: { ...asked, prediction: 'It is a left renal cyst.' },
          reply: { reason: 'Same organ and side.', is_correct: true },
        },
        {
          data: { ...asked, prediction: 'In the right kidney.' },
          reply: { reason: 'The side differs.', is_correct: false },
        },
      ],
      reply: z.object({ reason: z.string().max(500), is_correct: z.boolean() }),
      maxTokens: 256,
    },
    { question, reference: answer, prediction },
  );
  return { isCorrect: found.is_correct, reason: found.reason };
}

const GUESS = `Answer a question about a CT scan that you cannot see. Give the single most likely answer in a few words. Do not refuse, hedge or offer several.`;

export const askGuess = async (question: string, ask: Ask): Promise<string> =>
  (
    await ask(
      { instructions: GUESS, reply: z.object({ answer: sentence(300) }), maxTokens: 128 },
      { question },
    )
  ).answer;

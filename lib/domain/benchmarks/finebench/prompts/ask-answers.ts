import { z } from 'zod';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask, Prompt } from '@/lib/domain/prompt';
import type { Report } from '../../delta/change-event';
import { byNumber, numberedSentences } from '../../delta/prompts/numbered-sentences';
import { buildQuestions } from '../build-questions';
import type { Candidate, FineReference } from '../candidate';
import { isNull, NULL_ANSWER } from '../credit';
import type { FineBenchQuestion } from '../question';
import { NO_ANSWER, type Answer } from '../read-answer';
import type { FineSchema } from '../schema';
import { isScored } from '../score-report';
import { askFacts } from './ask-facts';
import { spanOfWords } from './quote';

/** It covers the facts' prompt too, which the other direction uses. */
export const ANSWERS_PROMPT_VERSION = '1';

export const ANSWER_RULE = `Answer from the report alone, in a few words, with the unit of a measurement and the side of a place. If the report does not say, answer ${NULL_ANSWER}.`;
const INSTRUCTIONS = `Answer each question about a CT report. ${ANSWER_RULE} Before each answer give the sentence that it comes from, or "none".`;

const EXAMPLES = [
  {
    data: {
      report: { S1: 'No ascites.', S2: 'A 2.1 cm cyst lies in the left kidney.' },
      questions: {
        Q1: 'Is there any renal cyst?',
        Q2: 'Where is the renal cyst?',
        Q3: 'What is the size of the renal cyst?',
        Q4: 'What is the margin of the renal cyst?',
        Q5: 'Is there any ascites?',
        Q6: 'Is there any gallstone?',
      },
    },
    reply: {
      Q1: { sentence: 'S2', answer: 'yes' },
      Q2: { sentence: 'S2', answer: 'left kidney' },
      Q3: { sentence: 'S2', answer: '2.1 cm' },
      Q4: { sentence: 'none', answer: NULL_ANSWER },
      Q5: { sentence: 'S1', answer: 'no' },
      Q6: { sentence: 'none', answer: NULL_ANSWER },
    },
  },
];

const QUESTIONS_A_CALL = 16;

function promptFor(
  keys: string[],
  labels: string[],
): Prompt<Record<string, { sentence: string; answer: string }>> {
  const one = z.object({ sentence: z.enum([...labels, 'none']), answer: z.string().max(200) });
  return {
    instructions: INSTRUCTIONS,
    examples: EXAMPLES,
    reply: z.object(Object.fromEntries(keys.map((key) => [key, one]))),
    maxTokens: 64 + 64 * keys.length,
  };
}

/** The model gets each question's wording, and never its reference answer. */
export async function askAnswers(
  questions: FineBenchQuestion[],
  report: Report,
  ask: Ask,
  lexicon: Lexicon,
): Promise<Answer[]> {
  const sentences = numberedSentences(report, lexicon);
  if (sentences.length === 0) return questions.map(() => NO_ANSWER);
  const numbered = byNumber(sentences, 'S');
  const labels = Object.keys(numbered);
  const answers: Answer[] = [];
  for (let from = 0; from < questions.length; from += QUESTIONS_A_CALL) {
    const asked = Object.fromEntries(
      questions.slice(from, from + QUESTIONS_A_CALL).map(({ question }, at) => [`Q${at + 1}`, question]),
    );
    const reply = await ask(promptFor(Object.keys(asked), labels), { report: numbered, questions: asked });
    for (const key of Object.keys(asked)) {
      const { sentence, answer } = reply[key];
      const cited = labels.includes(sentence) ? [sentences[labels.indexOf(sentence)].span] : [];
      answers.push(
        isNull(answer)
          ? NO_ANSWER
          : { value: answer.trim(), spans: cited.map((span) => spanOfWords(answer, span, report)) },
      );
    }
  }
  return answers;
}

/** Both directions: the reference's questions of the candidate, and the candidate's own of the reference. */
export async function askCandidate(
  reference: FineReference,
  report: Report,
  schema: FineSchema,
  ask: Ask,
  lexicon: Lexicon,
): Promise<Candidate> {
  const questions = reference.questions.filter(isScored);
  const answers = await askAnswers(questions, report, ask, lexicon);
  const claimed = reference.report
    ? buildQuestions(report, await askFacts(report, schema, ask, lexicon), schema, lexicon)
    : [];
  const confirmed = reference.report ? await askAnswers(claimed, reference.report, ask, lexicon) : [];
  return {
    report,
    answers: Object.fromEntries(questions.map(({ id }, at) => [id, answers[at]])),
    claims: claimed.map((asked, at) => ({ asked, answer: confirmed[at] })),
  };
}

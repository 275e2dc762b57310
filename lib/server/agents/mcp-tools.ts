import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { SETUPS } from '@/lib/domain/agents/setups';
import { choiceText } from '@/lib/domain/benchmarks/tumorvqa/question';
import { TOOL_DEFINITIONS } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import type { ToolResult } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';
import { InputError, isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import type { AgentToken } from '../db/generated/client';
import { logFailure } from '../log';
import { sceneFor } from './episode';
import { observe } from './observe';
import type { Observation } from './react-loop';
import { outdatedQuestions, releasedQuestions, type ReleasedQuestion } from './released-questions';

const CASES_A_PAGE = 10;
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };
const IMAGE_ID = { type: 'string', description: 'The image_id of the question, from list_questions.' };

const LIST_QUESTIONS: Tool = {
  name: 'list_questions',
  description:
    'Lists the benchmark’s questions, a page at a time, each with the image_id that the other tools take.',
  inputSchema: {
    type: 'object',
    properties: { page: { type: 'integer', minimum: 1, description: 'From 1.' } },
  },
  annotations: READ_ONLY,
};

export const toolsFor = ({ mode }: AgentToken): Tool[] => [
  LIST_QUESTIONS,
  ...SETUPS[mode].tools.map((name): Tool => {
    const { description, parameters } = TOOL_DEFINITIONS[name];
    const inputSchema = {
      ...parameters,
      properties: { image_id: IMAGE_ID, ...parameters.properties },
      required: ['image_id', ...parameters.required],
    };
    return { name, description, inputSchema, annotations: READ_ONLY };
  }),
];

async function listQuestions(
  { prisma }: App,
  { releaseId }: AgentToken,
  page: unknown = 1,
): Promise<ToolResult> {
  if (typeof page !== 'number' || !Number.isInteger(page) || page < 1 || page > 1e6)
    throw new InputError('page is a whole number from 1.');
  const cases = await prisma.releaseEntry.findMany({
    where: { releaseId, kind: 'tumorvqa' },
    select: { caseId: true },
    orderBy: { caseNumber: 'asc' },
    skip: (page - 1) * CASES_A_PAGE,
    take: CASES_A_PAGE + 1,
  });
  const caseIds = cases.slice(0, CASES_A_PAGE).map(({ caseId }) => caseId);
  const outdated = await outdatedQuestions(prisma, caseIds);
  const questions = (await releasedQuestions(prisma, releaseId, { caseId: { in: caseIds } }))
    .filter(({ itemId }) => !outdated.has(itemId))
    .map(({ itemId, imageId, content }) => ({
      item_id: itemId,
      image_id: imageId,
      question: content.question,
      mc_question: choiceText(content),
    }));
  return { questions, next_page: cases.length > CASES_A_PAGE ? page + 1 : null };
}

/** An image's id begins with its patient's pseudonym. */
async function questionAbout(
  { prisma }: App,
  { releaseId }: AgentToken,
  imageId: unknown,
): Promise<ReleasedQuestion> {
  const given = typeof imageId === 'string' && /^[\w./-]{1,200}$/.test(imageId) ? imageId : '';
  const prefixes = [...given].map((_, at) => given.slice(0, at + 1));
  const found = (await releasedQuestions(prisma, releaseId, { patient: { in: prefixes } })).findLast(
    (each) => each.imageId === given,
  );
  if (!found) throw new InputError('Give as image_id one that list_questions names.');
  return found;
}

async function answer(
  app: App,
  token: AgentToken,
  name: string,
  given: Record<string, unknown>,
  signal: AbortSignal,
): Promise<Observation> {
  if (name === LIST_QUESTIONS.name) return { result: await listQuestions(app, token, given.page) };
  const { tools, masks } = SETUPS[token.mode];
  if (!tools.some((tool) => tool === name))
    throw new InputError(`This token’s tools are ${tools.join(', ')} and list_questions.`);
  const question = await questionAbout(app, token, given.image_id);
  const sight = { app, caseId: question.caseId, signal };
  return observe(sight, await sceneFor(sight, question, masks ?? 'reference', token), name, given);
}

/** A bad call is answered, and not refused, so that the agent can read why. */
export async function callForToken(...call: Parameters<typeof answer>): Promise<CallToolResult> {
  const { result, image } = await answer(...call).catch((error: unknown): Observation => {
    if (!isInputError(error)) logFailure("An agent's tool failed.", error);
    return {
      result: {
        error: isInputError(error) ? error.message : 'The server could not do this. Its log says why.',
      },
    };
  });
  return {
    isError: 'error' in result,
    structuredContent: result,
    content: [
      { type: 'text', text: JSON.stringify(result) },
      ...(image
        ? [{ type: 'image' as const, mimeType: 'image/png', data: Buffer.from(image.png).toString('base64') }]
        : []),
    ],
  };
}

import { expect, test } from 'vitest';
import type { ChatReply, ChatRequest } from '../language-model/chat';
import { runEpisode, type Episode } from './react-loop';
import { callInText, finalAnswerIn } from './react-text';

const says = (text: string, isCutOff = false): ChatReply => ({ text, toolCalls: [], isCutOff });
const calls = (...made: [string, string][]): ChatReply => ({
  ...says(''),
  toolCalls: made.map(([name, given], at) => ({ id: `c${at}`, name, arguments: given })),
});

/** The last reply is given for ever. */
async function play(replies: ChatReply[], changes: Partial<Episode> = {}) {
  const requests: ChatRequest[] = [];
  const episode: Episode = {
    question: 'How large?',
    images: [],
    tools: ['segment_organ'],
    calling: 'functions',
    maxSteps: 3,
    observe: async (_, given) => ({ result: { found: String(given.target) } }),
    ...changes,
  };
  const outcome = await runEpisode(
    episode,
    async (request) => replies[requests.push(request) - 1] ?? replies.at(-1),
  );
  return { ...outcome, requests };
}

test('a model that never stops is ended at the limit, with no tools in its last turn', async () => {
  const { answer, steps, requests } = await play([calls(['segment_organ', '{"target":"liver"}'])]);
  expect(requests.map(({ tools }) => tools?.length)).toEqual([1, 1, undefined]);
  expect(requests[2].messages.at(-1)).toMatchObject({
    role: 'user',
    content: expect.stringContaining('No more tools'),
  });
  expect(answer).toBeNull();
  expect(steps).toMatchObject([
    { step: 1 },
    { step: 2 },
    { step: 3, error: expect.stringContaining('last step') },
  ]);
});

test('each call gets its own reply, and a withheld tool or broken arguments get an error', async () => {
  const made = calls(
    ['measure', '{}'],
    ['segment_organ', '{"target": '],
    ['segment_organ', "{'target': 'spleen',}"],
  );
  const { answer, requests } = await play([made, says('<think>Final Answer: A</think> B')]);
  expect(requests[1].messages.slice(-3)).toEqual([
    { role: 'tool', tool_call_id: 'c0', content: expect.stringContaining('There is no tool “measure”') },
    { role: 'tool', tool_call_id: 'c1', content: expect.stringContaining('one JSON object') },
    { role: 'tool', tool_call_id: 'c2', content: '{"found":"spleen"}' },
  ]);
  expect(answer).toBe('B');
});

test('calls can be written as text, and an observation that the model invents is dropped', async () => {
  const first =
    'Thought: find it\nAction: segment_organ\nAction Input: {"target": "a}b"}\nObservation: {"found": 9}\nFinal Answer: 9';
  const { answer, steps, requests } = await play([says(first), says('Thought: done\n**Final Answer:** 12')], {
    calling: 'text',
  });
  expect(steps[0]).toEqual({
    step: 1,
    thought: 'find it',
    tool: 'segment_organ',
    arguments: { target: 'a}b' },
    result: { found: 'a}b' },
  });
  expect(requests[0].tools).toBeUndefined();
  expect(JSON.stringify(requests[1].messages)).not.toContain('9');
  expect(answer).toBe('12');
  expect([
    callInText('Action: None\nFinal Answer: yes'),
    callInText('Final Answer: no\nAction: measure'),
  ]).toEqual([null, null]);
  expect(finalAnswerIn('C')).toBe('C');
});

test('a reply that is cut off is no answer', async () => {
  expect(await play([says('A is unlikely, since', true)], { tools: [] })).toMatchObject({
    answer: null,
    steps: [{ error: expect.stringContaining('cut off') }],
  });
});

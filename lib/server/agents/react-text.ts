import JSON5 from 'json5';
import type { ToolDefinition } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import type { ChatReply } from '../language-model/chat';

/** For a server without function calling: the tools, and how to ask for one in plain text. */
export function toolsInText(tools: ToolDefinition[]): string {
  const listed = tools.map(
    ({ name, description, parameters }) =>
      `${name}: ${description} Arguments: ${JSON.stringify(parameters.properties)}`,
  );
  return [
    'Tools:',
    ...listed,
    '',
    'To use a tool, write these three lines and stop:',
    'Thought: what you need next',
    'Action: the name of one tool',
    'Action Input: its arguments, as one JSON object',
    'You are then given its Observation. When you know the answer, write:',
    'Final Answer: the answer',
  ].join('\n');
}

export const withoutThoughts = (text: string): string => text.replace(/^[^]*<\/think>/, '').trim();

const ACTION = /^[\s*]*Action[\s*]*:[\s*`]*([\w.-]+)/im;
const FINAL = /[*]*Final Answer[\s*]*:[\s*]*/gi;

/** What follows the last "Final Answer:", or else all of it. */
export function finalAnswerIn(text: string): string {
  return withoutThoughts(text).split(FINAL).at(-1)?.trim() ?? '';
}

/** The first balanced object. A model may run on after it, inventing its own observation. */
function objectIn(text: string): string {
  const start = text.indexOf('{');
  for (let end = text.indexOf('}', start); start >= 0 && end >= 0; end = text.indexOf('}', end + 1)) {
    if (argumentsIn(text.slice(start, end + 1))) return text.slice(start, end + 1);
  }
  return start < 0 ? '{}' : text.slice(start);
}

/** Null unless it is an object. Small models write Python's quotes and trailing commas. */
export function argumentsIn(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON5.parse(text.trim() || '{}');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : null;
  } catch {
    return null;
  }
}

/** The call that a reply in plain text asks for, unless it answers first. */
export function callInText(text: string): { thought: string; call: ChatReply['toolCalls'][number] } | null {
  const said = withoutThoughts(text);
  const action = ACTION.exec(said);
  const answersAt = said.search(FINAL);
  if (!action || (answersAt >= 0 && answersAt < action.index) || /^(none|final)$/i.test(action[1]))
    return null;
  return {
    thought: said
      .slice(0, action.index)
      .replace(/^[\s*]*Thought[\s*]*:[\s*]*/i, '')
      .trim(),
    call: { id: '', name: action[1], arguments: objectIn(said.slice(action.index)) },
  };
}

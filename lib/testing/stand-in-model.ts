import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';

export interface Call {
  body: ChatCompletionCreateParamsNonStreaming;
  headers: IncomingHttpHeaders;
  /** The system message. */
  instructions: string;
  /** The last JSON document from the user, which is what `ask` was given. */
  data: Record<string, unknown>;
  atMs: number;
}

export type Answer =
  | { json: unknown }
  | { text: string; isCutOff?: boolean }
  | { toolCalls: { name: string; arguments: object }[] }
  | { status: number; headers?: Record<string, string>; message?: string }
  /** It never answers; it stalls after the headers; it hangs up half-way through the body. */
  | 'silence'
  | 'stall'
  | 'hangUp';

export const TOKENS_A_CALL = { prompt_tokens: 100, completion_tokens: 10 };
const JSON_TYPE = { 'content-type': 'application/json' };

function dataIn({ messages }: Call['body']): Call['data'] {
  const texts = messages.flatMap(({ role, content }) => {
    if (role !== 'user') return [];
    return typeof content === 'string' ? content : content.map((part) => ('text' in part ? part.text : ''));
  });
  return JSON.parse(texts.findLast((text) => /^\{.*\}$/.test(text)) ?? '{}');
}

function send(reply: ServerResponse, answer: Answer): void {
  if (answer === 'silence') return;
  if (typeof answer === 'string') {
    reply.writeHead(200, JSON_TYPE).write('{"choices": [', () => answer === 'hangUp' && reply.destroy());
  } else if ('status' in answer) {
    const error = { message: answer.message ?? 'Refused.' };
    reply.writeHead(answer.status, { ...JSON_TYPE, ...answer.headers }).end(JSON.stringify({ error }));
  } else {
    const content = 'json' in answer ? JSON.stringify(answer.json) : 'text' in answer ? answer.text : null;
    const calls = ('toolCalls' in answer ? answer.toolCalls : undefined)?.map((call, at) => ({
      id: `call_${at}`,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.arguments) },
    }));
    const reason = calls ? 'tool_calls' : 'isCutOff' in answer && answer.isCutOff ? 'length' : 'stop';
    const choices = [
      { index: 0, finish_reason: reason, message: { role: 'assistant', content, tool_calls: calls } },
    ];
    reply.writeHead(200, JSON_TYPE).end(JSON.stringify({ choices, usage: TOKENS_A_CALL }));
  }
}

/** An OpenAI-compatible server on the loopback, which says what a test tells it to. */
export class StandInModel {
  readonly calls: Call[] = [];
  /** These are given first, one to a call. */
  readonly script: Answer[] = [];
  private readonly server: Server;

  private constructor(public answer: (call: Call) => Answer | Promise<Answer>) {
    this.server = createServer(async (request, reply) => {
      const body = (await json(request)) as Call['body'];
      const instructions = String(body.messages.find(({ role }) => role === 'system')?.content ?? '');
      const call = { body, headers: request.headers, instructions, data: dataIn(body), atMs: Date.now() };
      this.calls.push(call);
      send(reply, this.script.shift() ?? (await this.answer(call)));
    });
  }

  static async start(answer: StandInModel['answer'] = () => ({ status: 500 })): Promise<StandInModel> {
    const standIn = new StandInModel(answer);
    await new Promise<void>((resolve) => standIn.server.listen(0, '127.0.0.1', resolve));
    return standIn;
  }

  /** For `modelEndpointsApi.add`, beside a name. */
  get settings() {
    const url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return { url, model: 'stand-in', takesImages: true, concurrency: 1, timeoutSeconds: 30 };
  }

  async close(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }
}

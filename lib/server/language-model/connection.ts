import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI, { APIError } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { storable } from '@/lib/contracts/values';
import type { ChatReply, ChatRequest, EndpointSettings } from './chat';
import { gateOf } from './gate';
import { ModelError } from './model-error';
import { setbackOf, timedOut, type Setback } from './setback';

export interface Completion {
  reply: ChatReply;
  promptTokens: number;
  completionTokens: number;
}

const written = z.string().overwrite(storable);
const tokens = z.int().min(0).catch(0);
const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: written.nullish(),
    tool_calls: z
      .array(z.object({ id: written.catch(''), function: z.object({ name: written, arguments: written }) }))
      .nullish(),
  }),
});
const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }).nullish(),
});

function completionOf(body: unknown): Completion {
  const { choices, usage } = completionSchema.parse(body);
  const [{ message, finish_reason: reason }] = choices;
  return {
    reply: {
      text: message.content ?? '',
      toolCalls: (message.tool_calls ?? []).map(({ id, function: called }) => ({ id, ...called })),
      isCutOff: reason === 'length',
    },
    promptTokens: usage?.prompt_tokens ?? 0,
    completionTokens: usage?.completion_tokens ?? 0,
  };
}

/** Some servers refuse these. One that a refusal names is left out from then on. */
const OPTIONAL = ['max_tokens', 'temperature', 'response_format'] as const;
const MOST_ATTEMPTS = 4;
const FIRST_WAIT_MS = 500;

/** Requests to one endpoint. The retries are ours, since the SDK's wait without bound and cannot be cancelled. */
export class Connection {
  private readonly client: OpenAI;
  private readonly refused = new Set<(typeof OPTIONAL)[number]>();

  constructor(
    readonly settings: EndpointSettings,
    private readonly mostAttempts = MOST_ATTEMPTS,
  ) {
    // Whatever is left unset here, the SDK takes from the OPENAI_ variables, which may be another account's.
    this.client = new OpenAI({
      baseURL: settings.url,
      apiKey: settings.apiKey ?? 'none',
      defaultHeaders: settings.apiKey ? {} : { Authorization: null },
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: 0,
      // A redirect would take a patient's text to a server that no administrator named.
      fetchOptions: { redirect: 'manual' },
    });
  }

  private bodyOf(request: ChatRequest): ChatCompletionCreateParamsNonStreaming {
    const body: ChatCompletionCreateParamsNonStreaming = {
      ...request,
      model: this.settings.model,
      temperature: 0,
    };
    for (const name of this.refused) body[name] = undefined;
    return body;
  }

  private async attempt(request: ChatRequest, signal: AbortSignal): Promise<Completion | Setback> {
    const body = this.bodyOf(request);
    // The SDK's own timeout ends with the headers, and a reply can stall after them.
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const timer = setTimeout(end, this.settings.timeoutSeconds * 1000);
    signal.addEventListener('abort', end);
    try {
      return completionOf(await this.client.chat.completions.create(body, { signal: ending.signal }));
    } catch (error) {
      signal.throwIfAborted();
      if (ending.signal.aborted) return timedOut(this.settings.timeoutSeconds);
      const said = error instanceof APIError && [400, 422].includes(error.status) ? error.message : '';
      const refused = OPTIONAL.find((name) => body[name] !== undefined && said.includes(name));
      if (!refused) return setbackOf(error, this.settings);
      this.refused.add(refused);
      return await this.attempt(request, signal);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
  }

  async complete(request: ChatRequest, signal: AbortSignal): Promise<Completion> {
    const gate = gateOf(this.settings);
    for (let attempts = 1; ; attempts++) {
      const backOffMs = FIRST_WAIT_MS * 3 ** (attempts - 1) * (0.75 + Math.random() / 2);
      const outcome = await gate.pass(this.settings.concurrency, signal, async () => {
        const tried = await this.attempt(request, signal);
        // Before the gate lets the next call through. Limits are mostly by the minute, which the three waits span.
        if ('message' in tried) gate.pause(tried.waitMs ?? (tried.isRateLimit ? 10 * backOffMs : 0));
        return tried;
      });
      if ('reply' in outcome) return outcome;
      if (!outcome.mayPass || attempts === this.mostAttempts) {
        const tries = attempts > 1 ? ` It was tried ${attempts} times.` : '';
        throw new ModelError(outcome.message + tries, outcome.stopsAll);
      }
      if (outcome.waitMs === undefined) await sleep(backOffMs, undefined, { signal });
    }
  }
}

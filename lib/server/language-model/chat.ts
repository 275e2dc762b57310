import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { unseal } from '../auth/sealing';
import type { Connection } from './connection';
import { ModelError } from './model-error';

export interface EndpointSettings {
  url: string;
  model: string;
  apiKey: string | null;
  concurrency: number;
  timeoutSeconds: number;
}

export type ChatRequest = Pick<
  ChatCompletionCreateParamsNonStreaming,
  'messages' | 'tools' | 'response_format' | 'max_tokens' | 'stop'
>;

export const chatReplySchema = z.object({
  text: z.string(),
  /** `arguments` is what the model wrote, which may be no JSON. */
  toolCalls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })),
  /** It stopped at the limit on tokens. */
  isCutOff: z.boolean(),
});
export type ChatReply = z.infer<typeof chatReplySchema>;

/** The SDK is loaded at the first call, since most installations never make one. */
export async function connect(settings: EndpointSettings, mostAttempts?: number): Promise<Connection> {
  const apiKey = settings.apiKey && unseal(settings.apiKey);
  if (settings.apiKey && !apiKey) {
    throw new ModelError(
      'This endpoint’s key was stored under another DELTAREAD_SECRET_KEY. An administrator can type it again.',
      true,
    );
  }
  return new (await import('./connection')).Connection({ ...settings, apiKey }, mostAttempts);
}

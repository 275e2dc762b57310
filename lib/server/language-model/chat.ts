import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import type { Connection } from './connection';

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
  return new (await import('./connection')).Connection(settings, mostAttempts);
}

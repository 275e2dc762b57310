import type { Usage } from '@/lib/contracts/text-jobs';
import type { Ask } from '@/lib/domain/prompt';
import { sha256 } from '../storage/blob-store';
import type { ChatReply, ChatRequest } from './chat';
import type { Connection } from './connection';
import { ModelError } from './model-error';
import { mended, readReply, requestOf } from './structured';

export interface ReplyCache {
  get(key: string): Promise<ChatReply | null>;
  set(key: string, reply: ChatReply): Promise<void>;
}

export const noUsage = (): Usage => ({ calls: 0, cachedCalls: 0, promptTokens: 0, completionTokens: 0 });

const MOST_REPLIES = 3;

/** A language model, for one piece of work. Its calls throw a ModelError, and never give an empty result in its place. */
export class Model {
  readonly usage = noUsage();

  constructor(
    private readonly connection: Connection,
    private readonly signal: AbortSignal,
    private readonly cache: ReplyCache | null = null,
  ) {}

  private keyOf(request: ChatRequest): string {
    const { url, model } = this.connection.settings;
    return sha256(JSON.stringify([url, model, request]));
  }

  private async send(request: ChatRequest): Promise<ChatReply> {
    const { reply, promptTokens, completionTokens } = await this.connection.complete(request, this.signal);
    this.usage.calls++;
    this.usage.promptTokens += promptTokens;
    this.usage.completionTokens += completionTokens;
    return reply;
  }

  /** One turn of a conversation, with any images and tools. A reply that is cut off says so, and is not cached. */
  async chat(request: ChatRequest): Promise<ChatReply> {
    const key = this.keyOf(request);
    const known = await this.cache?.get(key);
    if (known) {
      this.usage.cachedCalls++;
      return known;
    }
    const reply = await this.send(request);
    if (reply.isCutOff) return reply;
    if (!reply.text.trim() && reply.toolCalls.length === 0)
      throw new ModelError('The model’s reply was empty.');
    await this.cache?.set(key, reply);
    return reply;
  }

  readonly ask: Ask = async (prompt, data, images = []) => {
    let request = requestOf(prompt, data, images);
    const key = this.keyOf(request);
    const known = await this.cache?.get(key);
    const recalled = known && readReply(known, prompt.reply);
    if (recalled && 'value' in recalled) {
      this.usage.cachedCalls++;
      return recalled.value;
    }
    for (let replies = 1; ; replies++) {
      const reply = await this.send(request);
      const read = readReply(reply, prompt.reply);
      if ('value' in read) {
        await this.cache?.set(key, reply);
        return read.value;
      }
      if (replies === MOST_REPLIES)
        throw new ModelError(`None of the model’s ${replies} replies was usable. The last ${read.fault}.`);
      request = mended(request, reply, read.fault);
    }
  };
}

import type { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import type { Endpoint } from '@/lib/contracts/endpoint';
import type { App } from './app';
import type { Actor } from './auth/actor';
import { requireScope } from './auth/token-scope';

/** For the few use cases that set cookies or stream a body. */
export interface Exchange {
  request: Request;
  replyHeaders: Headers;
}

type Run<Input, Output> = (app: App, actor: Actor, input: Input, exchange: Exchange) => Promise<Output>;

export interface UseCase<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  endpoint: Endpoint<Input, Output>;
  run(app: App, actor: Actor, input: z.input<Input>, exchange?: Exchange): Promise<z.output<Output>>;
}

/** Input is checked before `run`, which authorises; the output is cut down to the contract's fields after it. */
export function defineUseCase<Input extends z.ZodType, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  run: Run<z.output<Input>, z.input<Output>>,
): UseCase<Input, Output> {
  return {
    endpoint,
    async run(
      app,
      actor,
      input,
      exchange = { request: new Request('http://localhost'), replyHeaders: new Headers() },
    ) {
      const parsed = endpoint.input.safeParse(input);
      if (!parsed.success) {
        const [{ path, message }] = parsed.error.issues;
        const field = String(path.at(-1) ?? 'request');
        throw new ApiError(
          'invalid',
          /^[a-z]/.test(message) ? `The ${field} ${message}.` : `${path.join('.')}: ${message}.`,
        );
      }
      await requireScope(app, actor, endpoint, parsed.data);
      return endpoint.output.parse(await run(app, actor, parsed.data, exchange));
    },
  };
}

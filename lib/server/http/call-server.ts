import type { z } from 'zod';
import { errorFrom } from '@/lib/contracts/api-error';
import { file, requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import { InputError } from '@/lib/domain/input-error';

/** For the command line: calls the server that has the data folder open, with the token that it keeps there. */
export const callServer =
  ({ url, token }: { url: string; token: string }) =>
  async <Input extends z.ZodType, Output extends z.ZodType>(
    endpoint: Endpoint<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>> => {
    const request = requestFor(endpoint, input);
    const headers = { ...request.init.headers, authorization: `Bearer ${token}` };
    const reply = await fetch(url + request.url, { ...request.init, headers }).catch(() => {
      throw new InputError(`The server at ${url} has this data folder open, but does not answer.`);
    });
    if (!reply.ok) throw await errorFrom(reply);
    return endpoint.output.parse((endpoint.output as z.ZodType) === file ? reply : await reply.json());
  };

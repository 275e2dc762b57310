import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { UseMutationResult, UseQueryOptions, UseQueryResult } from '@tanstack/react-query';
import type { z } from 'zod';
import { accountsApi } from '@/lib/contracts/accounts';
import { errorFrom } from '@/lib/contracts/api-error';
import { requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import { dropEarlyReplies, takeEarlyReply } from './early-requests';
import { isSignOutOwed, settleSignOut } from './owed-sign-out';

export async function fetchOk(url: string, init?: RequestInit): Promise<Response> {
  const reply = await fetch(url, init).catch((error: unknown) => {
    if (error instanceof TypeError) throw new Error('The server cannot be reached. Check the connection.');
    throw error;
  });
  if (!reply.ok) throw await errorFrom(reply);
  return reply;
}

export async function call<Input extends z.ZodType, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  input: z.input<Input>,
  signal?: AbortSignal,
): Promise<z.output<Output>> {
  // Here, so that no page can act as the last person, nor end the next one's session.
  if (isSignOutOwed()) {
    dropEarlyReplies();
    const signOut = requestFor(accountsApi.signOut, {});
    await settleSignOut(() => fetchOk(signOut.url, signOut.init));
  }
  const { url, init } = requestFor(endpoint, input);
  const early = endpoint.method === 'GET' ? await takeEarlyReply(url) : null;
  return (early ?? (await fetchOk(url, { ...init, signal }))).json();
}

export function useApi<Input extends z.ZodType, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  input: z.input<Input>,
  options: Omit<UseQueryOptions<z.output<Output>>, 'queryKey' | 'queryFn'> = {},
): UseQueryResult<z.output<Output>> {
  return useQuery({
    queryKey: [endpoint.path, input],
    queryFn: ({ signal }) => call(endpoint, input, signal),
    ...options,
  });
}

/** A change. When it succeeds, all that is on screen is fetched again. */
export function useAction<Input extends z.ZodType, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  onDone?: (output: z.output<Output>) => void,
): UseMutationResult<z.output<Output>, Error, z.input<Input>> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input) => call(endpoint, input),
    async onSuccess(output) {
      onDone?.(output);
      await queries.invalidateQueries();
    },
  });
}

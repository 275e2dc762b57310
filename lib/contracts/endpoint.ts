import { z } from 'zod';

export const API_ROOT = '/api/v1';
/** Set by the server on every request and reply. It finds a request's lines in the log. */
export const REQUEST_ID_HEADER = 'x-request-id';
/** Set by the server on each request for a page. Only scripts that bear it may be inline. */
export const NONCE_HEADER = 'x-deltaread-nonce';

/** One operation of the HTTP API, shared by the route, the browser and the command line. */
export interface Endpoint<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Under API_ROOT. A `{name}` comes from the input; the input's other fields are the query or the JSON body. */
  path: string;
  input: Input;
  output: Output;
}

export function endpoint<Input extends z.ZodType, Output extends z.ZodType>(
  method: Endpoint['method'],
  path: string,
  input: Input,
  output: Output,
): Endpoint<Input, Output> {
  return { method, path, input, output };
}

export const nothing = z.object({});
/** The output of an endpoint that answers with a file and not with JSON. */
export const file = z.custom<Response>();

export function requestFor(target: Endpoint, input: unknown): { url: string; init: RequestInit } {
  const fields = new Map(Object.entries(input ?? {}).filter(([, value]) => value !== undefined));
  const path = target.path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(fields.get(name));
    fields.delete(name);
    return encodeURIComponent(value);
  });
  if (target.method === 'GET' || target.method === 'DELETE') {
    const query = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])).toString();
    return { url: API_ROOT + path + (query && `?${query}`), init: { method: target.method } };
  }
  const body = JSON.stringify(Object.fromEntries(fields));
  return {
    url: API_ROOT + path,
    init: { method: target.method, body, headers: { 'content-type': 'application/json' } },
  };
}

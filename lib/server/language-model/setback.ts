import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import { storable } from '@/lib/contracts/values';

/** Why one request failed, and what to do about it. */
export interface Setback {
  message: string;
  mayPass: boolean;
  stopsAll: boolean;
  isRateLimit?: boolean;
  /** The wait that the server asked for. */
  waitMs?: number;
}

const LONGEST_WAIT_MS = 10 * 60_000;
const LONGEST_QUOTE = 300;

function askedWaitMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') || 'none';
  const waitsMs = [
    Number(headers?.get('retry-after-ms') || 'none'),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const waitMs = waitsMs.find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(0, waitMs);
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return 'code' in error && typeof error.code === 'string' ? ` (${error.code})` : codeOf(error.cause);
}

function refusal({ status = 0, code, headers, message }: APIError, apiKey: string | null): Setback {
  const stop = (why: string): Setback => ({ message: why, mayPass: false, stopsAll: true });
  // What a server says about a key often quotes it.
  if (status === 401 || status === 403) return stop(`The endpoint refused the key (status ${status}).`);
  if (status === 404) return stop('The endpoint has no such address or model (status 404).');
  if (status < 400) return stop(`The endpoint redirects (status ${status}). Give its final address.`);
  if (status === 402 || code === 'insufficient_quota') return stop('The account has no credit left.');
  const waitMs = askedWaitMs(headers);
  if (waitMs !== undefined && waitMs > LONGEST_WAIT_MS)
    return stop(`The endpoint asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes.`);
  if (status === 429)
    return {
      message: 'The endpoint’s rate limit was reached.',
      mayPass: true,
      stopsAll: true,
      isRateLimit: true,
      waitMs,
    };
  const said = storable((apiKey ? message.replaceAll(apiKey, '[key]') : message).slice(0, LONGEST_QUOTE));
  const mayPass = status >= 500 || status === 408 || status === 409;
  return { message: `The endpoint answered: ${said}`, mayPass, stopsAll: false, waitMs };
}

export const timedOut = (seconds: number): Setback => ({
  message: `The endpoint did not answer within ${seconds} s.`,
  mayPass: true,
  stopsAll: false,
});

export function setbackOf(
  error: unknown,
  settings: { apiKey: string | null; timeoutSeconds: number },
): Setback {
  if (error instanceof APIConnectionTimeoutError) return timedOut(settings.timeoutSeconds);
  if (error instanceof APIConnectionError)
    return { message: `The endpoint cannot be reached${codeOf(error)}.`, mayPass: true, stopsAll: true };
  if (error instanceof APIError) return refusal(error, settings.apiKey);
  return {
    message: 'The endpoint’s answer was cut off, or is no chat completion.',
    mayPass: true,
    stopsAll: false,
  };
}

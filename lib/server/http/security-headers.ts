import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { NONCE_HEADER } from '@/lib/contracts/endpoint';
import type { Config } from '../config';
import type { Target } from './target';

const POLICY_HEADER = 'content-security-policy';
const YEAR_SECONDS = 365 * 24 * 3600;

const ALWAYS: [string, string][] = [
  // WebAssembly gets threads only on an isolated page.
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-embedder-policy', 'require-corp'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
  ['referrer-policy', 'same-origin'],
];

/** Without a nonce it is for a worker, which obeys the policy that came with its own script. */
export const contentPolicy = (nonce?: string): string =>
  [
    "default-src 'self'",
    `script-src 'self' 'wasm-unsafe-eval'${nonce ? ` 'nonce-${nonce}'` : ''}`,
    // React, Radix and ECharts write styles inline. A style can fetch nothing from elsewhere.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "frame-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

const POLICIES = { file: contentPolicy(), api: "default-src 'none'" };

export function securityHeaders({
  publicUrl,
}: Pick<Config, 'publicUrl'>): (target: Target, request: IncomingMessage, response: ServerResponse) => void {
  const always = new Map(ALWAYS);
  if (publicUrl?.startsWith('https:')) always.set('strict-transport-security', `max-age=${YEAR_SECONDS}`);
  return ({ kind }, request, response) => {
    response.setHeaders(always);
    if (kind !== 'page') return void response.setHeader(POLICY_HEADER, POLICIES[kind]);
    const nonce = randomBytes(16).toString('base64');
    // Next takes the nonce for its scripts from the request's policy.
    request.headers[POLICY_HEADER] = contentPolicy(nonce);
    request.headers[NONCE_HEADER] = nonce;
    response.setHeader(POLICY_HEADER, contentPolicy(nonce));
  };
}

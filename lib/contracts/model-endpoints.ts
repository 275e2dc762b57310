import { z } from 'zod';
import { endpoint, nothing } from './endpoint';
import { id, label } from './values';

const isBareAddress = (written: string): boolean => {
  const url = URL.canParse(written) ? new URL(written) : null;
  return url !== null && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search);
};

export const endpointUrlSchema = z
  .string()
  .trim()
  .max(500)
  .refine(isBareAddress, 'must be like http://localhost:8000/v1, with no password or query in it')
  .transform((written) => {
    const { origin, pathname } = new URL(written);
    return origin + pathname.replace(/(\/chat\/completions)?\/*$/, '');
  });

export const apiKeySchema = z
  .string()
  .trim()
  .regex(/^[!-~]{0,4000}$/, 'must be ASCII, without spaces');

export const MOST_CONCURRENT_CALLS = 32;
/** Node's own fetch gives up after this. */
export const LONGEST_TIMEOUT_SECONDS = 300;
export const DEFAULT_LIMITS = { concurrency: 2, timeoutSeconds: 120 };

const settingsSchema = z.object({
  name: label,
  url: endpointUrlSchema,
  model: label,
  /** Left out, a stored key stays. Empty, there is none. */
  apiKey: apiKeySchema.optional(),
  /** The studies that may use it. Empty, every study but the demo. Left out, they stay as they are. */
  studyIds: z.array(id).max(1000).optional(),
  takesImages: z.boolean().default(false),
  concurrency: z.int().min(1).max(MOST_CONCURRENT_CALLS).default(DEFAULT_LIMITS.concurrency),
  timeoutSeconds: z.int().min(1).max(LONGEST_TIMEOUT_SECONDS).default(DEFAULT_LIMITS.timeoutSeconds),
});

const modelEndpointSchema = z.object({
  id,
  name: z.string(),
  url: z.string(),
  model: z.string(),
  hasKey: z.boolean(),
  studyIds: z.array(id),
  takesImages: z.boolean(),
  concurrency: z.int(),
  timeoutSeconds: z.int(),
});
export type ModelEndpoint = z.infer<typeof modelEndpointSchema>;

const ONE = '/model-endpoints/{endpointId}';

export const modelEndpointsApi = {
  list: endpoint('GET', '/model-endpoints', nothing, z.object({ endpoints: z.array(modelEndpointSchema) })),
  add: endpoint('POST', '/model-endpoints', settingsSchema, modelEndpointSchema),
  change: endpoint('PUT', ONE, settingsSchema.extend({ endpointId: id }), modelEndpointSchema),
  remove: endpoint('DELETE', ONE, z.object({ endpointId: id }), nothing),
  /** Asks one fixed question, which holds no patient's data. */
  test: endpoint(
    'POST',
    `${ONE}/test`,
    z.object({ endpointId: id }),
    z.object({ error: z.string().nullable(), elapsedMs: z.number() }),
  ),
};

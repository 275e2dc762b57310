import { z } from 'zod';
import { endpoint, nothing } from './endpoint';
import { id, label, timestamp } from './values';

export const MOST_API_TOKEN_DAYS = 365;
const accessSchema = z.enum(['read', 'write']);

const apiTokenSchema = z.object({
  id,
  name: z.string(),
  access: accessSchema,
  /** Null for all of its owner's studies. */
  studyId: id.nullable(),
  createdAt: timestamp,
  expiresAt: timestamp,
  /** To within a minute. */
  lastUsedAt: timestamp.nullable(),
});
export type ApiToken = z.infer<typeof apiTokenSchema>;

export const tokensApi = {
  list: endpoint('GET', '/profile/tokens', nothing, z.object({ tokens: z.array(apiTokenSchema) })),
  /** The token is in this reply and nowhere else. */
  create: endpoint(
    'POST',
    '/profile/tokens',
    z.object({
      name: label,
      access: accessSchema,
      studyId: id.nullable(),
      days: z.int().min(1).max(MOST_API_TOKEN_DAYS),
    }),
    z.object({ id, token: z.string(), expiresAt: timestamp }),
  ),
  revoke: endpoint('DELETE', '/profile/tokens/{tokenId}', z.object({ tokenId: id }), nothing),
};

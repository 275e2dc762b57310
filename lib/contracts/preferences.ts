import { z } from 'zod';
import { DEFAULT_PREFERENCES, LAYOUTS, SLAB_RANGE_MM, type Preferences } from '@/lib/domain/viewing/display';
import { endpoint, nothing } from './endpoint';

export const windowSchema = z.object({ widthHu: z.number().min(2), levelHu: z.number() });

/** A field that is absent has its default, so what was stored before a field existed stays valid. */
export const preferencesSchema = z.object({
  baselineSide: z.enum(['left', 'right']).default(DEFAULT_PREFERENCES.baselineSide),
  openingLayout: z.enum(LAYOUTS).default(DEFAULT_PREFERENCES.openingLayout),
  openingWindow: windowSchema.nullable().default(DEFAULT_PREFERENCES.openingWindow),
  slabMm: z.number().min(SLAB_RANGE_MM[0]).max(SLAB_RANGE_MM[1]).default(DEFAULT_PREFERENCES.slabMm),
  wheelDown: z.enum(['feet', 'head']).default(DEFAULT_PREFERENCES.wheelDown),
  reportsOpen: z.boolean().default(DEFAULT_PREFERENCES.reportsOpen),
  characterKeys: z.boolean().default(DEFAULT_PREFERENCES.characterKeys),
}) satisfies z.ZodType<Preferences>;

/** Always the caller's own. */
export const preferencesApi = {
  get: endpoint('GET', '/preferences/viewer', nothing, preferencesSchema),
  set: endpoint('PUT', '/preferences/viewer', preferencesSchema, nothing),
};

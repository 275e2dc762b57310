import { z } from 'zod';
import { LAYOUTS, type Display } from '@/lib/domain/viewing/display';
import { PLANES } from '@/lib/domain/viewing/plane';
import type { View } from '@/lib/domain/viewing/view';
import { timepointSchema, vec3Schema } from './imaging';
import { windowSchema } from './preferences';

const sideSchema = z.object({
  cursorMm: vec3Schema,
  centreMm: vec3Schema,
  zoom: z.number().positive(),
  window: windowSchema.nullable(),
});

export interface SavedView {
  formatVersion: 1;
  view: View;
  display: Pick<Display, 'layout' | 'plane'>;
}

/** Kept in the browser, so that a reload returns to the same picture. */
export const savedViewSchema = z.object({
  formatVersion: z.literal(1),
  view: z.object({
    sides: z.record(timepointSchema, sideSchema),
    lead: timepointSchema,
    linked: z.boolean(),
    nudgeMm: vec3Schema,
  }),
  display: z.object({ layout: z.enum(LAYOUTS), plane: z.enum(PLANES) }),
}) satisfies z.ZodType<SavedView>;

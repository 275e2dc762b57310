import { z } from 'zod';
import type { Length, View } from '@/lib/domain/viewing/view';
import { timepointSchema, vec3Schema } from './imaging';

const paneSchema = z.object({
  slice: z.int().min(0),
  centreMm: vec3Schema,
  anchorMm: vec3Schema,
  beyond: z.boolean(),
});

export interface SavedView {
  view: View;
  lengths: Length[];
}

/** Kept in the browser, so that a reload returns to the same picture. */
export const savedViewSchema = z.object({
  view: z.object({
    panes: z.record(timepointSchema, paneSchema),
    lead: timepointSchema,
    zoom: z.number().positive(),
    window: z.object({ widthHu: z.number(), levelHu: z.number() }).nullable(),
    linked: z.boolean(),
    nudgeMm: z.number(),
  }),
  lengths: z.array(z.object({ timepoint: timepointSchema, endsMm: z.tuple([vec3Schema, vec3Schema]) })),
}) satisfies z.ZodType<SavedView>;

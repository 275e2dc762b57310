import { z } from 'zod';
import type { Evidence, Measurement } from '@/lib/domain/measurement/evidence';
import { PLANES } from '@/lib/domain/viewing/plane';
import { vec3Schema } from './imaging';
import { id, label } from './values';

const segment = z.tuple([vec3Schema, vec3Schema]);
const size = z.number().min(0);
const placed = z.object({
  plane: z.enum(PLANES),
  otherScan: z.object({ id, day: z.int().nullable() }).optional(),
});

export const measurementSchema = z.discriminatedUnion('tool', [
  placed.extend({ tool: z.literal('point'), pointMm: vec3Schema }),
  placed.extend({ tool: z.literal('length'), endsMm: segment, lengthMm: size }),
  placed.extend({
    tool: z.literal('axes'),
    longEndsMm: segment,
    shortEndsMm: segment,
    longMm: size,
    shortMm: size,
  }),
  placed.extend({
    tool: z.literal('ellipse'),
    cornersMm: segment,
    areaMm2: size,
    meanHu: z.number(),
    sdHu: size,
    minHu: z.number(),
    maxHu: z.number(),
  }),
  placed.extend({
    tool: z.literal('volume'),
    seedMm: vec3Schema,
    centreMm: vec3Schema,
    volumeMm3: size,
    longMm: size,
    shortMm: size,
    meanHu: z.number(),
    method: label,
  }),
]) satisfies z.ZodType<Measurement>;

export const evidenceSchema = z.object({
  kind: z.literal('lesion'),
  id,
  number: z.int().min(1),
  source: z.enum(['reader', 'deltamed']),
  baseline: measurementSchema.nullable(),
  followup: measurementSchema.nullable(),
}) satisfies z.ZodType<Evidence>;

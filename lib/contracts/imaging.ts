import { z } from 'zod';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { REGISTRATION_GRADES, type RegistrationQuality } from '@/lib/domain/registration/registration';

export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);
export const timepointSchema = z.enum(TIMEPOINTS);

export const gridSchema = z.object({
  size: vec3Schema,
  spacingMm: vec3Schema,
  originMm: vec3Schema,
  axes: z.tuple([vec3Schema, vec3Schema, vec3Schema]),
}) satisfies z.ZodType<Grid>;

export const scanFactsSchema = z.object({
  date: z.string().nullable(),
  description: z.string().nullable(),
  kernel: z.string().nullable(),
  contrast: z.string().nullable(),
  sliceThicknessMm: z.number().nullable(),
  resampled: z.boolean(),
  lossy: z.boolean(),
  missingSlices: z.array(z.int()),
  warnings: z.array(z.string()),
  spacingUnknown: z.boolean().optional(),
  orientationUnknown: z.boolean().optional(),
}) satisfies z.ZodType<ScanFacts>;

export const registrationQualitySchema = z.object({
  score: z.number(),
  grade: z.enum(REGISTRATION_GRADES),
  reason: z.string().nullable(),
}) satisfies z.ZodType<RegistrationQuality>;

/** A stored scan: its axial frames lie end to end in one blob. */
export const scanManifestSchema = z.object({
  formatVersion: z.literal(1),
  grid: gridSchema,
  transferSyntax: z.string(),
  framesHash: z.string(),
  /** Where each frame ends, and so where the next begins. */
  frameEnds: z.array(z.int()),
});
export type ScanManifest = z.infer<typeof scanManifestSchema>;

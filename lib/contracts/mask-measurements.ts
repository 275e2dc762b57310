import { z } from 'zod';
import { MEASUREMENTS_VERSION, type LesionMatch, type Measurements } from '@/lib/domain/masks/measurements';
import {
  ANATOMY,
  LESION_LABEL_NAMES,
  LESION_SITES,
  LESION_TYPES,
  LIVER_SEGMENTS,
  ORGANS,
  PANCREAS_PARTS,
  VESSELS,
} from '@/lib/domain/masks/names';
import { gridSchema, vec3Schema } from './imaging';

const attenuationSchema = z.object({ meanHu: z.number(), sdHu: z.number() }).nullable();
const lesionLabelsSchema = z.array(z.enum(LESION_LABEL_NAMES));

const regionSchema = z.object({
  voxelCount: z.int(),
  volumeCm3: z.number(),
  hu: attenuationSchema,
  centroidMm: vec3Schema,
  box: z.object({ min: vec3Schema, max: vec3Schema }),
  axialDiameter: z.object({
    lengthMm: z.number(),
    endsMm: z.tuple([vec3Schema, vec3Schema]),
    slice: z.int(),
  }),
  largestSlice: z.int(),
  cutByEdge: z.boolean(),
});

const lesionSchema = regionSchema.extend({
  number: z.int(),
  site: z.enum(LESION_SITES),
  type: z.enum(LESION_TYPES),
  labels: lesionLabelsSchema,
  host: z.enum(ORGANS),
  side: z.enum(['left', 'right']).nullable(),
  diameter3dMm: z.number(),
  parts: z.array(z.object({ name: z.enum([...LIVER_SEGMENTS, ...PANCREAS_PARTS]), share: z.number() })),
  neighbours: z.array(z.object({ name: z.enum([...ORGANS, ...VESSELS]), contactMm2: z.number() })),
  vesselContacts: z.array(z.object({ name: z.enum(VESSELS), angleDeg: z.number(), atMm: vec3Schema })),
});

export const measurementsSchema = z.object({
  formatVersion: z.literal(MEASUREMENTS_VERSION),
  grid: gridSchema,
  structures: z.array(
    z.object({
      name: z.string(),
      canonical: z.enum([...ANATOMY, ...LESION_LABEL_NAMES]).nullable(),
      components: z.int(),
      region: regionSchema.nullable(),
    }),
  ),
  anatomy: z.partialRecord(z.enum(ANATOMY), regionSchema.extend({ tissueHu: attenuationSchema }).nullable()),
  lesionLabels: lesionLabelsSchema,
  lesions: z.array(lesionSchema),
}) satisfies z.ZodType<Measurements>;

export const lesionMatchSchema = z.object({
  status: z.enum(['matched', 'new', 'resolved', 'not-assessable']),
  baseline: z.array(z.int()),
  followup: z.array(z.int()),
}) satisfies z.ZodType<LesionMatch>;

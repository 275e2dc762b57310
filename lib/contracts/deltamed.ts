import { z } from 'zod';
import type { Writing, WritingProgress } from '@/lib/domain/deltamed/paper/write-report';
import type { DeltaMedProgress, DeltaMedResult } from '@/lib/domain/deltamed/result';
import type { Timepoint, Volume } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { Registration } from '@/lib/domain/registration/registration';
import type { InstalledModel } from './models';

/** The shipped model's folder, under public/ and as a URL path. */
export const COMPACT_MODEL_PATH = '/models/deltamed-compact';
export const MANIFEST_FILE = 'manifest.json';
export const WEIGHTS_FILE = 'model.onnx';

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/);
export const modelCardSchema = z.object({
  trainedOn: z.string(),
  looksFor: z.string(),
  limits: z.array(z.string()),
  credits: z.array(z.string()),
  notice: z.string(),
});
const scalingSchema = z.object({ slope: z.number().positive(), intercept: z.number() });

export const modelManifestSchema = z.object({
  formatVersion: z.literal(1),
  name: z.string().min(1),
  /** Of the weights file. */
  sha256: sha256Schema,
  preprocessing: z.object({
    spacingMm: z.number().min(1).max(3),
    /** Mapped linearly to −1..1, and clipped. */
    windowHu: z.tuple([z.number(), z.number()]).refine(([low, high]) => low < high, 'must rise'),
  }),
  /** What training never saw, so that a benchmark can use it. */
  heldOut: z.object({
    chests: z.array(z.string()),
    nodulePatients: z.array(z.string()),
    /** For calibration, and so not for a benchmark. */
    validationPatients: z.array(z.string()).default([]),
  }),
  calibration: z
    .object({ change: scalingSchema, stable: scalingSchema, leastConfidence: z.number().min(0).max(1) })
    .optional(),
  card: modelCardSchema,
});
export type ModelManifest = z.infer<typeof modelManifestSchema>;

export function parseManifest<Manifest>(schema: z.ZodType<Manifest>, text: string, source: string): Manifest {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${source}: the model's manifest is not JSON.`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${source}: the model's manifest is wrong at "${path.join('.')}": ${message}.`);
}

export type Scans = Record<Timepoint, Volume>;

export interface DeltaMedInput extends Scans {
  registration: Registration;
}

export type Backend = 'webgpu' | 'wasm';

export interface Provenance {
  backend: Backend;
  threads: number;
  weightsSha256: string;
  elapsedMs: number;
}

export type DeltaMedRun = DeltaMedResult & Provenance;
export type PaperRun = Writing & Provenance;

export interface DeltaMedWorker {
  /** Loads the compact model ahead of `run`. */
  prepare(): Promise<void>;
  /** The compact model. */
  run(input: DeltaMedInput, onProgress: (progress: DeltaMedProgress) => void): Promise<DeltaMedRun>;
  /** A package of the paper's model. */
  write(
    model: InstalledModel,
    scans: Scans,
    onProgress: (progress: WritingProgress) => void,
  ): Promise<PaperRun>;
}

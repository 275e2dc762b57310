import { z } from 'zod';
import type { DeltaMedProgress, DeltaMedResult } from '@/lib/domain/deltamed/result';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { Registration } from '@/lib/domain/registration/registration';

/** The shipped model's folder, under public/ and as a URL path. */
export const COMPACT_MODEL_PATH = '/models/deltamed-compact';
export const MANIFEST_FILE = 'manifest.json';
export const WEIGHTS_FILE = 'model.onnx';

export const modelManifestSchema = z.object({
  formatVersion: z.literal(1),
  name: z.string().min(1),
  /** Of the weights file. */
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  preprocessing: z.object({
    spacingMm: z.number().min(1).max(3),
    /** Mapped linearly to −1..1, and clipped. */
    windowHu: z.tuple([z.number(), z.number()]).refine(([low, high]) => low < high, 'must rise'),
  }),
  /** What training never saw, so that a benchmark can use it. */
  heldOut: z.object({ chests: z.array(z.string()), nodulePatients: z.array(z.string()) }),
  card: z.object({
    trainedOn: z.string(),
    looksFor: z.string(),
    limits: z.array(z.string()),
    credits: z.array(z.string()),
    notice: z.string(),
  }),
});
export type ModelManifest = z.infer<typeof modelManifestSchema>;

export interface DeltaMedInput {
  baseline: Volume;
  followup: Volume;
  registration: Registration;
}

export type Backend = 'webgpu' | 'wasm';

export interface DeltaMedRun extends DeltaMedResult {
  backend: Backend;
  threads: number;
  weightsSha256: string;
  elapsedMs: number;
}

export interface DeltaMedWorker {
  run(input: DeltaMedInput, onProgress: (progress: DeltaMedProgress) => void): Promise<DeltaMedRun>;
}

import { z } from 'zod';
import { modelCardSchema, sha256Schema } from './deltamed';
import { endpoint, file, nothing } from './endpoint';

export const TOKENIZER_FILE = 'tokenizer.json';

const fileName = z.string().regex(/^\w[\w.-]{0,99}$/, 'must be a plain file name');
const graphSchema = z.object({ file: fileName, data: z.array(fileName) });
const count = (most: number) => z.int().min(1).max(most);
const token = z.int().min(0);

/** The manifest of a package of the paper's model, as `python -m deltamed.paper export` writes it. */
export const packageManifestSchema = z
  .object({
    formatVersion: z.literal(1),
    architecture: z.literal('paper'),
    name: z.string().trim().min(1).max(100),
    files: z.record(fileName, z.object({ sha256: sha256Schema, bytes: z.int().min(1) })),
    graphs: z.object({
      encoder: graphSchema,
      bridge: graphSchema,
      embedder: graphSchema,
      decoder: graphSchema,
    }),
    weightBits: z.int(),
    preprocessing: z.object({
      slices: count(512),
      imageSide: count(2048),
      windowsHu: z
        .array(z.tuple([z.number(), z.number()]).refine(([low, high]) => low < high, 'must rise'))
        .length(3),
    }),
    prompt: z.object({ before: z.array(token), after: z.array(token).min(1), scanTokens: count(1e6) }),
    generation: z.object({ stopToken: token, mostTokens: count(8192) }),
    cache: z.object({ layers: count(512), heads: count(512), headSize: count(4096) }),
    card: modelCardSchema,
  })
  .refine(
    ({ files, graphs }) =>
      [TOKENIZER_FILE, ...Object.values(graphs).flatMap((graph) => [graph.file, ...graph.data])].every(
        (name) => Object.hasOwn(files, name),
      ),
    { path: ['files'], message: 'must list the tokenizer and every file of the graphs' },
  );
export type PackageManifest = z.infer<typeof packageManifestSchema>;

/** Its id is the SHA-256 of its manifest, which holds that of every file. */
const installedModelSchema = z.object({ id: sha256Schema, manifest: packageManifestSchema });
export type InstalledModel = z.infer<typeof installedModelSchema>;

const ofModel = z.object({ modelId: sha256Schema });

export const modelsApi = {
  list: endpoint('GET', '/deltamed/packages', nothing, z.object({ models: z.array(installedModelSchema) })),
  /** `folder` is a full path on the server. */
  add: endpoint(
    'POST',
    '/deltamed/packages',
    z.object({ folder: z.string().trim().min(1).max(4000) }),
    installedModelSchema,
  ),
  remove: endpoint('DELETE', '/deltamed/packages/{modelId}', ofModel, nothing),
  file: endpoint(
    'GET',
    '/deltamed/packages/{modelId}/files/{name}',
    ofModel.extend({ name: fileName }),
    file,
  ),
};

import { z } from 'zod';
import { evidenceSchema, measurementSchema } from '@/lib/contracts/evidence';
import { itemContentSchema } from '@/lib/contracts/items';
import { SCHEMAS_PATH, type JsonSchema } from '@/lib/contracts/openapi';
import { designSchema, protocolSchema } from '@/lib/contracts/protocol';
import { responseValueSchema } from '@/lib/contracts/responses';

/** The large schemas that several operations share. */
const NAMED = {
  Design: designSchema,
  Evidence: evidenceSchema,
  ItemContent: itemContentSchema,
  Measurement: measurementSchema,
  Protocol: protocolSchema,
  ResponseValue: responseValueSchema,
};
const NAMES = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(NAMED)) NAMES.add(schema, { id });

const DEFINED = '#/$defs/';

/** Turns contracts into JSON Schema 2020-12, which is OpenAPI 3.1's dialect, and gathers those that have names. */
export class Schemas {
  readonly named: Record<string, JsonSchema> = {};

  of(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
    // What has a default is optional going in and required coming out, so each name has two schemas.
    const suffix = io === 'input' ? 'Input' : '';
    const described = z.toJSONSchema(schema, { io, unrepresentable: 'any', metadata: NAMES });
    const tidy = (_: string, part: JsonSchema | null): unknown => {
      if (typeof part?.$ref === 'string' && part.$ref.startsWith(DEFINED)) {
        const name = part.$ref.slice(DEFINED.length);
        // Zod makes up a name for `z.json()`, which refers to itself and allows anything.
        return { ...part, $ref: name in NAMED ? SCHEMAS_PATH + name + suffix : undefined };
      }
      if (typeof part?.type !== 'string') return part;
      // A later version may add fields to a reply.
      if (io === 'output' && part.additionalProperties === false) delete part.additionalProperties;
      if (part.format === 'date-time' || part.format === 'date') delete part.pattern;
      if (part.minimum === Number.MIN_SAFE_INTEGER) delete part.minimum;
      if (part.maximum === Number.MAX_SAFE_INTEGER) delete part.maximum;
      return part;
    };
    const { $defs = {}, ...whole } = JSON.parse(
      JSON.stringify({ ...described, $schema: undefined }, tidy),
    ) as JsonSchema;
    for (const [name, part] of Object.entries($defs))
      if (name in NAMED) this.named[name + suffix] = { ...part, id: undefined };
    return whole;
  }
}

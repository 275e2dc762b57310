import type { z } from 'zod';

export const SCHEMAS_PATH = '#/components/schemas/';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Content = Record<string, { schema?: JsonSchema }>;

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security?: Record<string, []>[];
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: JsonSchema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { $ref?: string; description?: string; headers?: object; content?: Content }>;
}

/** The part of OpenAPI 3.1 that DeltaRead's document uses. */
export interface OpenApiDocument {
  openapi: '3.1.0';
  info: object;
  servers: { url: string }[];
  security: Record<string, []>[];
  tags: { name: string; description?: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema> };
}

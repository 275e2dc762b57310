import { file, type Endpoint } from '@/lib/contracts/endpoint';
import { PAGING } from '@/lib/contracts/paging';
import { jsonSchemaOf, type JsonSchema } from './json-schema';
import { BYTES, type OperationText } from './operation-text';

type Content = Record<string, { schema?: JsonSchema }>;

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

const FILE_SCHEMA: JsonSchema = { type: 'string', format: 'binary' };

/** A contract has one input. Its fields go to the path, and the rest to the query or the body. */
function requestOf(
  { method, path, input }: Endpoint,
  { takesFile }: OperationText,
): Pick<Operation, 'parameters' | 'requestBody'> {
  const { properties = {}, required = [], ...others } = jsonSchemaOf(input, 'input');
  const fields = Object.entries(properties) as [string, JsonSchema][];
  const isInPath = (name: string): boolean => path.includes(`{${name}}`);
  const hasQuery = takesFile || method === 'GET' || method === 'DELETE';
  const parameters = fields
    .filter(([name]) => hasQuery || isInPath(name))
    .map(([name, schema]) => ({
      name,
      in: isInPath(name) ? ('path' as const) : ('query' as const),
      required: isInPath(name) || required.includes(name),
      schema,
    }));
  if (takesFile)
    return { parameters, requestBody: { required: true, content: { [BYTES]: { schema: FILE_SCHEMA } } } };
  const inBody = fields.filter(([name]) => !isInPath(name));
  if (hasQuery || (inBody.length === 0 && !others.additionalProperties)) return { parameters };
  const needed = required.filter((name) => !isInPath(name));
  const schema = { ...others, properties: Object.fromEntries(inBody), required: needed };
  return {
    parameters,
    requestBody: { required: needed.length > 0, content: { 'application/json': { schema } } },
  };
}

function successOf(endpoint: Endpoint, { gives = BYTES, redirects }: OperationText): Operation['responses'] {
  if (redirects) return { 303: { description: 'The browser goes on to `Location`.' } };
  const content =
    endpoint.output === file
      ? { [gives]: /[/+]json$/.test(gives) ? {} : { schema: FILE_SCHEMA } }
      : { 'application/json': { schema: jsonSchemaOf(endpoint.output, 'output') } };
  const headers = PAGING.has(endpoint) ? { Link: { $ref: '#/components/headers/Link' } } : undefined;
  return { 200: { description: 'Done.', headers, content } };
}

export function operationOf(group: string, name: string, endpoint: Endpoint, text: OperationText): Operation {
  return {
    operationId: group + name[0].toUpperCase() + name.slice(1),
    tags: [group],
    summary: text.summary,
    description: text.description,
    security: text.security?.map((scheme) => ({ [scheme]: [] })),
    ...requestOf(endpoint, text),
    responses: { ...successOf(endpoint, text), default: { $ref: '#/components/responses/Error' } },
  };
}

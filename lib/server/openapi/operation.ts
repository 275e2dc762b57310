import { file, type Endpoint } from '@/lib/contracts/endpoint';
import type { JsonSchema, Operation } from '@/lib/contracts/openapi';
import { PAGING } from '@/lib/contracts/paging';
import { isOpenToTokens } from '../auth/token-scope';
import type { Schemas } from './json-schema';
import { BYTES, type OperationText } from './operation-text';

const FILE_SCHEMA: JsonSchema = { type: 'string', format: 'binary' };

/** A contract has one input. Its fields go to the path, and the rest to the query or the body. */
function requestOf(
  schemas: Schemas,
  { method, path, input }: Endpoint,
  { takesFile }: OperationText,
): Pick<Operation, 'parameters' | 'requestBody'> {
  const { properties = {}, required = [], ...others } = schemas.of(input, 'input');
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

function successOf(
  schemas: Schemas,
  endpoint: Endpoint,
  { gives = BYTES, redirects }: OperationText,
): Operation['responses'] {
  if (redirects) return { 303: { description: 'The browser goes on to `Location`.' } };
  const content =
    endpoint.output === file
      ? { [gives]: /[/+]json$/.test(gives) ? {} : { schema: FILE_SCHEMA } }
      : { 'application/json': { schema: schemas.of(endpoint.output, 'output') } };
  const headers = PAGING.has(endpoint) ? { Link: { $ref: '#/components/headers/Link' } } : undefined;
  return { 200: { description: 'Done.', headers, content } };
}

export function operationOf(
  schemas: Schemas,
  group: string,
  name: string,
  endpoint: Endpoint,
  text: OperationText,
): Operation {
  const security = text.security ?? (isOpenToTokens(endpoint) ? undefined : ['session']);
  return {
    operationId: group + name[0].toUpperCase() + name.slice(1),
    tags: [group],
    summary: text.summary,
    description: text.description,
    security: security?.map((scheme) => ({ [scheme]: [] })),
    ...requestOf(schemas, endpoint, text),
    responses: { ...successOf(schemas, endpoint, text), default: { $ref: '#/components/responses/Error' } },
  };
}

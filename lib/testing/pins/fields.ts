import type { JsonSchema, Operation } from '@/lib/contracts/openapi';
import type { Pin } from './pin';

type Fields = Pin[string];

const LIMITS = /^(m(in|ax)(imum|Length|Items)|exclusive\w+|pattern|format|default)$/;

function note(fields: Fields, path: string, words: string[]) {
  fields[path] = [...new Set([...(fields[path] ?? []), ...words])];
}

function addSchema(fields: Fields, path: string, schema: JsonSchema, isRequired = false) {
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const limits = path.startsWith('in') ? Object.entries(schema).filter(([name]) => LIMITS.test(name)) : [];
  note(fields, path, [
    ...(isRequired ? ['required'] : []),
    ...[schema.type ?? schema.$ref?.split('/').at(-1) ?? []].flat(),
    ...values.map((value) => JSON.stringify(String(value))),
    // A default that is a whole text or list is wording, and no part of the contract.
    ...limits.map(([name, value]) => `${name}=${JSON.stringify(value)}`).filter((word) => word.length < 80),
  ]);
  for (const variant of [...(schema.oneOf ?? []), ...(schema.anyOf ?? []), ...(schema.allOf ?? [])]) {
    const tag = Object.values(variant.properties ?? {}).find((field) => Object(field).const !== undefined);
    addSchema(fields, tag ? `${path}<${Object(tag).const}>` : path, variant);
  }
  for (const [name, field] of Object.entries(schema.properties ?? {}))
    addSchema(fields, `${path}.${name}`, Object(field), schema.required?.includes(name));
  for (const element of [schema.prefixItems ?? [], schema.items || []].flat())
    addSchema(fields, `${path}[]`, Object(element));
  if (typeof schema.additionalProperties === 'object')
    addSchema(fields, `${path}.*`, schema.additionalProperties);
}

export function fieldsOfOperation({ operationId, security, parameters, requestBody, responses }: Operation) {
  const schemes = security?.flatMap(Object.keys) ?? ['apiToken', 'session'];
  const fields: Fields = { id: [operationId], 'in access': schemes.length > 0 ? schemes : ['anyone'] };
  for (const { name, in: place, required, schema } of parameters)
    if (place === 'query') addSchema(fields, `in query.${name}`, schema, required);
  for (const [type, { schema = {} }] of Object.entries(requestBody?.content ?? {}))
    addSchema(fields, type === 'application/json' ? 'in' : `in ${type}`, schema);
  const { content = {}, headers = {} } = responses[200] ?? {};
  for (const name of Object.keys(headers)) note(fields, `out header ${name}`, []);
  for (const [type, { schema = {} }] of Object.entries(content))
    addSchema(fields, type === 'application/json' ? 'out' : `out ${type}`, schema);
  return fields;
}

export function fieldsOfSchema(name: string, schema: JsonSchema) {
  const fields: Fields = {};
  addSchema(fields, name.endsWith('Input') ? 'in' : 'out', schema);
  return fields;
}

/** The shape of one example. A name that is no identifier is data, such as a structure's. */
export function fieldsOfValue(value: unknown, path = 'out', fields: Fields = {}) {
  note(fields, path, [Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value]);
  fields[path].sort();
  if (typeof value !== 'object' || value === null) return fields;
  for (const [name, part] of Object.entries(value)) {
    const step = Array.isArray(value) ? '[]' : /^[a-z]\w*$/i.test(name) ? `.${name}` : '.*';
    fieldsOfValue(part, path + step, fields);
  }
  return fields;
}

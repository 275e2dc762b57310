import { SCHEMAS_PATH, type JsonSchema } from '@/lib/contracts/openapi';

/** A schema as a programmer would write its type. `?` marks a field that may be absent. */
export function outline(given: JsonSchema | boolean, indent = ''): string {
  const schema: JsonSchema = typeof given === 'boolean' ? {} : given;
  if (schema.$ref) return schema.$ref.replace(SCHEMAS_PATH, '');
  const variants = schema.oneOf ?? schema.anyOf;
  if (variants) return variants.map((variant) => outline(variant, indent)).join(' | ');
  const values = schema.enum ?? (schema.const === undefined ? null : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.prefixItems) return `[${schema.prefixItems.map((part) => outline(part, indent)).join(', ')}]`;
  if (schema.type === 'array') return `list of ${outline(Object(schema.items), indent)}`;
  if (typeof schema.additionalProperties === 'object' && !schema.properties)
    return `map of ${outline(schema.additionalProperties, indent)}`;
  if (schema.type !== 'object') return schema.format ?? [schema.type ?? 'any'].flat().join(' | ');
  const lines = Object.entries(schema.properties ?? {}).map(
    ([name, field]) =>
      `${indent}  ${name}${schema.required?.includes(name) ? '' : '?'}: ${outline(field, `${indent}  `)}\n`,
  );
  return lines.length > 0 ? `{\n${lines.join('')}${indent}}` : '{}';
}

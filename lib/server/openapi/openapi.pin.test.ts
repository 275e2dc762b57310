import { validate } from '@readme/openapi-parser';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { endpoint, type Endpoint } from '@/lib/contracts/endpoint';
import { PAGING } from '@/lib/contracts/paging';
import { fieldsOfOperation, fieldsOfSchema } from '@/lib/testing/pins/fields';
import { breakingChanges, expectPinned } from '@/lib/testing/pins/pin';
import { ROUTE_PATHS, routeModule } from '@/lib/testing/test-client';
import { openApiDocument } from './document';
import { Schemas } from './json-schema';
import { operationOf } from './operation';

const document = openApiDocument();
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(
    ([method, operation]) => [`${method.toUpperCase()} ${path}`, operation] as const,
  ),
);

test('an independent validator accepts the document', async () => {
  const result = await validate(JSON.parse(JSON.stringify(document)));
  expect(result).toEqual({ valid: true, warnings: [], specification: 'OpenAPI' });
});

test('it has every route, each with a summary and a described tag', async () => {
  const served = [];
  for (const path of ROUTE_PATHS)
    served.push(...Object.keys(await routeModule(path)).map((method) => `${method} ${path}`));
  expect(operations.map(([name]) => name).sort(), 'see lib/contracts/api.ts').toEqual(served.sort());
  const tags = document.tags.map(({ name }) => name);
  const wanting = operations.filter(
    ([
      ,
      {
        summary,
        tags: [tag],
      },
    ]) => !summary || !tags.includes(tag),
  );
  expect(
    wanting.map(([name]) => name),
    'see the texts in lib/server/openapi',
  ).toEqual([]);
});

test('whatever takes a page or a cursor names its next page', () => {
  const paged = operations.filter(([, operation]) =>
    Object.keys(fieldsOfOperation(operation)).some((field) =>
      /^in( query)?\.(page|after|before)$/.test(field),
    ),
  );
  const linked = [...PAGING.keys()].map(({ method, path }) => `${method} ${path}`);
  expect(linked).toEqual(expect.arrayContaining(paged.map(([name]) => name)));
});

test('the API keeps what it has promised', () =>
  expectPinned('api', {
    ...Object.fromEntries(operations.map(([name, operation]) => [name, fieldsOfOperation(operation)])),
    ...Object.fromEntries(
      Object.entries(document.components.schemas).map(([name, schema]) => [
        name,
        fieldsOfSchema(name, schema),
      ]),
    ),
  }));

test('a pin tells a breaking change from an addition', () => {
  const input = z.object({ name: z.string().max(10), role: z.enum(['a', 'b']).optional() });
  const output = z.object({ rows: z.array(z.object({ id: z.string() })) });
  const pinOf = (of: Endpoint) => ({
    add: fieldsOfOperation(operationOf(new Schemas(), 'tag', 'add', of, { summary: '' })),
  });
  const changes = (newInput: z.ZodType, newOutput: z.ZodType = output) =>
    breakingChanges(
      pinOf(endpoint('POST', '/', input, output)),
      pinOf(endpoint('POST', '/', newInput, newOutput)),
    );
  const rows = (row: z.ZodRawShape) => z.object({ rows: z.array(z.object(row)) });

  const wider = { name: z.string().max(20).optional(), role: z.enum(['a', 'b', 'c']).optional() };
  const more = z.object({ ...wider, extra: z.object({ needed: z.int() }).optional() });
  expect(changes(more, rows({ id: z.string(), label: z.string() }))).toEqual([]);

  expect(changes(input.extend({ extra: z.int() }))).toEqual(['add: in.extra is new and required']);
  expect(changes(input.extend({ name: z.string().max(5) }))).toEqual(['add: in.name gained maxLength=5']);
  expect(changes(input.extend({ role: z.enum(['a']) }))).toEqual([
    'add: in.role lost "b"',
    'add: in.role gained required',
  ]);
  expect(changes(input, rows({ key: z.string() }))).toEqual(['add: out.rows[].id is gone']);
  expect(changes(input, rows({ id: z.string().nullable() }))).toEqual(['add: out.rows[].id gained null']);
  expect(changes(input, rows({ id: z.string().optional() }))).toEqual(['add: out.rows[].id lost required']);
});

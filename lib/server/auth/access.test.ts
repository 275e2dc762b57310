import { readdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { makeFixture } from '@/lib/testing/access/fixture';
import type { Fixture, Rules } from '@/lib/testing/access/rule';
import { onEachDatabase } from '@/lib/testing/test-app';
import { ROUTE_PATHS, routeModule } from '@/lib/testing/test-client';

const FOLDER = path.resolve('lib/testing/access');
const SUBJECTS = await Promise.all(
  readdirSync(FOLDER)
    .filter((file) => file.endsWith('.rules.ts'))
    .map(async (file) => [file, (await import(path.join(FOLDER, file))) as Rules] as const),
);

const nameOf = ({ method, path }: { method: string; path: string }) => `${method} ${path}`;

test('every route has a rule', async () => {
  const served = await Promise.all(
    ROUTE_PATHS.map(async (path) =>
      Object.keys(await routeModule(path)).map((method) => nameOf({ method, path })),
    ),
  );
  const ruled = SUBJECTS.flatMap(([, { rules, open = [] }]) => [
    ...open,
    ...rules.map(([endpoint]) => endpoint),
  ]);
  expect(served.flat().sort()).toEqual(ruled.map(nameOf).sort());
});

onEachDatabase((installation) => {
  describe.each(SUBJECTS)('%s', (_, { rules }) => {
    let fixture: Fixture;
    beforeAll(async () => {
      fixture = await makeFixture(installation);
    });

    test.each(rules.map((rule) => [nameOf(rule[0]), ...rule] as const))(
      '%s',
      async (_, endpoint, makeInput, allowed) => {
        const input = await makeInput(fixture);
        // Outsiders go first, so that a call which uses something up cannot be what keeps them out.
        const callers = Object.keys(fixture.people).sort(
          (a, b) => +allowed.includes(a) - +allowed.includes(b),
        );
        const admitted = [];
        for (const who of callers) {
          const { status } = await fixture.people[who].send(endpoint, input);
          expect(status).toBeLessThan(500);
          if (who === 'visitor') expect(status).toBe(401);
          if (![401, 403, 404].includes(status)) admitted.push(who);
        }
        expect(admitted.sort()).toEqual([...allowed].sort());
      },
    );
  });
});

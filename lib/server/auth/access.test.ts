import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { API_ROOT } from '@/lib/contracts/endpoint';
import { makeFixture } from '@/lib/testing/access/fixture';
import type { Fixture, Rules } from '@/lib/testing/access/rule';
import { onEachDatabase } from '@/lib/testing/test-app';
import { ROUTE_PATHS, routeModule } from '@/lib/testing/test-client';
import type { UseCase } from '../use-case';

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
  expect(served.flat().sort()).toEqual([...new Set(ruled.map(nameOf))].sort());
});

test('every use case is served, by the route that its contract names', async () => {
  const sourcesIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.includes('generated'))
      .map((file) => path.resolve(folder, file));
  const defined = new Map<UseCase, string>();
  for (const file of [...sourcesIn('lib'), ...sourcesIn('app')]) {
    const calls = readFileSync(file, 'utf8').match(/\bdefineUseCase\(/g) ?? [];
    if (calls.length === 0) continue;
    const exported = Object.entries<Partial<UseCase> | null>(await import(file)).filter(
      ([, value]) => value?.endpoint && value.run,
    );
    expect(exported, `${file} must export each use case that it defines`).toHaveLength(calls.length);
    for (const [name, useCase] of exported) defined.set(useCase as UseCase, name);
  }

  const served = [];
  for (const routePath of ROUTE_PATHS) {
    const source = readFileSync(`app${API_ROOT}${routePath.replace(/\{(\w+)\}/g, '[$1]')}/route.ts`, 'utf8');
    for (const method of Object.keys(await routeModule(routePath))) {
      const [, name] = new RegExp(`const ${method} = route\\((\\w+)\\)`).exec(source) ?? [];
      served.push(`${nameOf({ method, path: routePath })} ${name}`);
    }
  }
  expect(served.sort()).toEqual(
    [...defined].map(([{ endpoint }, name]) => `${nameOf(endpoint)} ${name}`).sort(),
  );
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

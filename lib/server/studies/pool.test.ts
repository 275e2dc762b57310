import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy } from '@/lib/domain/group-by';
import { onEachDatabase } from '@/lib/testing/test-app';
import { addCases, freeze } from '@/lib/testing/test-protocol';
import { claimRead } from '../reading/worklist';

const READERS = 20;

onEachDatabase((installation) => {
  test('twenty readers who claim at once never exceed the overlap, and leave no place unfilled', async () => {
    const { prisma } = installation.app;
    const users = await prisma.user.createManyAndReturn({
      data: Array.from({ length: READERS }, (_, n) => ({
        id: `reader-${n}`,
        name: `Reader ${n}`,
        email: `${n}@example.org`,
      })),
    });
    const readers = users.map((user) => ({ user, isOperator: false, isLocal: true }));
    const shapes = fc.record({
      seed: fc.nat(1_000_000),
      cases: fc.integer({ min: 1, max: 12 }),
      readersPerCase: fc.integer({ min: 1, max: 5 }),
    });

    const property = fc.asyncProperty(shapes, async ({ cases, ...design }) => {
      const studyId = await installation.study();
      await addCases(installation, studyId, cases);
      await prisma.member.createMany({
        data: users.map(({ id }) => ({ studyId, userId: id, role: 'physician' })),
      });
      await freeze(installation.operator, studyId, { ...design, allocation: 'pool' });
      const where = { protocol: { studyId } };
      for (let isEmpty = false; !isEmpty;) {
        // Each reader asks twice, as after a double click.
        const claims = await Promise.all(
          [...readers, ...readers].map((reader) => claimRead.run(installation.app, reader, { studyId })),
        );
        const open = await prisma.assignment.findMany({ where: { ...where, submittedAt: null } });
        expect(new Set(open.map(({ readerId }) => readerId)).size).toBe(open.length);
        await prisma.assignment.updateMany({ where, data: { submittedAt: new Date() } });
        isEmpty = claims.every(({ nextAssignmentId }) => nextAssignmentId === null);
      }
      const byCase = groupBy(await prisma.assignment.findMany({ where }), ({ caseId }) => caseId);
      expect([...byCase.values()].map((reads) => reads.length)).toEqual(
        Array(cases).fill(design.readersPerCase),
      );
    });
    // The embedded database has one connection, so only a server can race.
    await fc.assert(property, {
      numRuns: installation.config.databaseUrl ? 6 : 1,
      examples: [[{ seed: 1, cases: 1, readersPerCase: 2 }]],
      endOnFailure: true,
    });
  });
});

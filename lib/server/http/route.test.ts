import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { auditApi } from '@/lib/contracts/audit';
import { deltaApi } from '@/lib/contracts/delta';
import { REQUEST_ID_HEADER, type Endpoint } from '@/lib/contracts/endpoint';
import { patientsApi } from '@/lib/contracts/patients';
import { studiesApi } from '@/lib/contracts/studies';
import { onEachDatabase } from '@/lib/testing/test-app';
import { addCases } from '@/lib/testing/test-protocol';
import { log } from '../log';
import { securityHeaders } from './security-headers';

test('only an installation behind HTTPS tells browsers to keep to it', () => {
  const headerFor = (publicUrl: string | null) => {
    const response = new ServerResponse(new IncomingMessage(new Socket()));
    securityHeaders({ publicUrl })({ kind: 'page', route: 'page' }, response.req, response);
    return response.getHeader('strict-transport-security');
  };
  expect(['https://example.org', 'http://example.org', null].map(headerFor)).toEqual([
    'max-age=31536000',
    undefined,
    undefined,
  ]);
});

onEachDatabase(
  (installation) => {
    /** Follows each reply's link, and gives the replies. */
    async function pagesOf(endpoint: Endpoint, input: object) {
      const pages = [];
      for (let query: Record<string, string> | undefined, more = true; more;) {
        const reply = await installation.operator.send(endpoint, input, { query });
        pages.push(await reply.json());
        const [, next] = /^<(\/api\/v1\/.+)>; rel="next"$/.exec(reply.headers.get('link') ?? '') ?? [];
        more = next !== undefined;
        query = Object.fromEntries(new URLSearchParams(next?.split('?')[1]));
      }
      return pages;
    }

    test('following the links gives each row once, by number, by cursor and in a search', async () => {
      const studyId = await installation.study();
      await addCases(installation, studyId, 2);
      const built = await pagesOf(deltaApi.case, { studyId });
      expect(built.map(({ page }) => page)).toEqual([1, 2]);

      const { prisma } = installation.app;
      const numbers = Array.from({ length: 98 }, (_, at) => at + 3);
      await prisma.patient.createMany({
        data: numbers.map((number) => ({ studyId, number, pseudonym: `Q${number}` })),
      });
      const searched = async (search: string) =>
        (await pagesOf(patientsApi.list, { studyId, search, page: 1 })).map(
          ({ patients }) => patients.length,
        );
      expect([await searched(''), await searched('Q')]).toEqual([
        [50, 50],
        [50, 48],
      ]);

      const data = Array(150).fill({ studyId, subjectId: studyId, action: 'study.export', detail: {} });
      await prisma.auditEntry.createMany({ data });
      const entries = (await pagesOf(auditApi.ofStudy, { studyId })).flatMap((page) => page.entries);
      expect(entries).toHaveLength(await prisma.auditEntry.count({ where: { studyId } }));
      expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
    });

    test.each([
      ['raise_exception', 500, 'internal', null],
      ['disk_full', 507, 'diskFull', null],
      ['cannot_connect_now', 503, 'unavailable', '5'],
    ])(
      "the database's %s is logged and answered without the value that it quotes",
      async (condition, status, code, retry) => {
        const { pool } = installation.app;
        await pool.query(`
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
          AS $$ BEGIN RAISE 'Not %', NEW.name USING ERRCODE = '${condition}'; END $$;
        CREATE TRIGGER fail BEFORE INSERT ON "Study" FOR EACH ROW EXECUTE FUNCTION fail()`);
        const { level } = log;
        onTestFinished(async () => {
          log.level = level;
          await pool.query('DROP FUNCTION fail CASCADE');
        });
        log.level = 'error';
        const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);

        const headers = { [REQUEST_ID_HEADER]: 'the-id' };
        const reply = await installation.operator.send(
          studiesApi.create,
          { name: 'MARKER', deltaMed: 'on' },
          { headers },
        );
        const body = await reply.text();
        expect([reply.status, JSON.parse(body).error.code, reply.headers.get('retry-after')]).toEqual([
          status,
          code,
          retry,
        ]);
        const lines = written.mock.calls.map(([line]) => String(line));
        expect(lines.map((line) => JSON.parse(line))).toMatchObject([
          {
            level: 'error',
            requestId: 'the-id',
            err: expect.arrayContaining([expect.objectContaining({ originalCode: expect.any(String) })]),
          },
        ]);
        expect(lines + body).not.toContain('MARKER');
      },
    );
  },
  ['embedded'],
);

import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { resultsApi } from '@/lib/contracts/results';
import { agreement } from '@/lib/domain/agreement/agreement';
import type { Estimate } from '@/lib/domain/agreement/statistic';
import { seededRandom } from '@/lib/domain/random';
import { readRatings } from '@/lib/formats/ratings/read-ratings';
import { readTables } from '@/lib/formats/tables/read-table';
import { randomCase } from '@/lib/testing/random-reads';
import { hasPython, recompute } from '@/lib/testing/recompute';
import { cellOf } from '@/lib/testing/result-cells';
import { onEachDatabase } from '@/lib/testing/test-app';
import { writeCases, writeReaders } from '@/lib/testing/written-reads';

const MODEL = '=1+1 <b>&"{x}\\input_%';

// The database makes no difference to a bundle, and drawing one is slow.
onEachDatabase(
  (installation) => {
    let studyId: string;
    let files: Record<string, Uint8Array>;
    const text = (name: string) => Buffer.from(files[name]).toString();

    describe('the bundle of a study with gaps, and with two cases to a patient', () => {
      beforeAll(async () => {
        const { prisma } = installation.app;
        studyId = await installation.study();
        const readers = await writeReaders(prisma, ['Reader Alpha', 'Reader Beta', 'Reader Gamma']);
        await prisma.user.update({
          where: { id: readers[0] },
          data: { specialty: 'thoracic radiology', experienceYears: 12 },
        });
        const random = seededRandom(4);
        const cases = Array.from({ length: 30 }, (_, at) => {
          const drawn = randomCase(
            at === 0 ? readers.slice(0, 1) : readers.filter((_, reader) => reader !== at % 5),
            random,
            Date.now(),
          );
          if (at % 2) drawn.items[0].model = MODEL;
          drawn.items[2].content = { ...drawn.items[2].content, attribute: MODEL } as never;
          return { ...drawn, patient: `P${Math.floor(at / 2)}` };
        });
        await writeCases(prisma, studyId, cases);
        files = unzipSync(
          new Uint8Array(
            await (await installation.operator.call(resultsApi.bundle, { studyId })).arrayBuffer(),
          ),
        );
      });

      test('has each table and figure in both forms, and no name, report or id', () => {
        const names = Object.keys(files);
        const stems = (ending: string) =>
          names.filter((name) => name.endsWith(ending)).map((name) => name.slice(0, -4));
        expect(stems('.svg')).toEqual(
          expect.arrayContaining(['figures/flow', 'figures/ratings', 'figures/changeTypes']),
        );
        expect(stems('.png')).toEqual(stems('.svg'));
        expect(stems('.csv')).toEqual(
          expect.arrayContaining(
            stems('.svg')
              .slice(1)
              .map((name) => name.replace('figures', 'tables')),
          ),
        );
        expect(names.filter((name) => !/^[\w/.-]+$/.test(name) || name.includes('..'))).toEqual([]);
        expect(Buffer.from(files['figures/flow.png']).readUInt32BE(16)).toBe(2160);
        const written = names
          .filter((name) => !/\.(png|xlsx)$/.test(name))
          .map(text)
          .join();
        expect(written).not.toMatch(/Reader Alpha|has grown/);
        expect(text('tables/estimates.csv') + text('data/ratings.csv')).not.toMatch(
          /[0-9a-f]{8}-[0-9a-f]{4}-/,
        );
        expect(text('methods.txt')).toMatch(
          /by 3 readers.*thoracic radiology \(1\).*71 reads of 30 cases from 15 patients/,
        );
        expect(JSON.parse(text('manifest.json')).flow.map(({ count }: { count: number }) => count)).toEqual([
          30, 30, 29,
        ]);
      });

      test("keeps users' text as text", async () => {
        expect(text('tables/models.csv')).toContain(`"'=1+1 <b>&""{x}\\input_%"`);
        expect(text('tables/models.tex')).toContain(
          String.raw`=1+1 \textless{}b\textgreater{}\&"\{x\}\textbackslash{}input\_\%`,
        );
        expect(text('figures/coefficients.svg')).toContain('=1+1 &lt;b&gt;&amp;&quot;{x}\\input_%');
        const [ratings] = await readTables(files['data/ratings.xlsx'], 'ratings.xlsx');
        const listed = JSON.parse(text('data/ratings.json'));
        expect(ratings.rows.map(({ cells }) => cells.model)).toEqual(
          listed.map(({ model }: { model: string }) => model ?? ''),
        );
        expect(ratings.rows.some(({ cells }) => cells.model === MODEL)).toBe(true);
        const described = JSON.parse(text('data/dictionary.json')).filter(
          ({ table }: { table: string }) => table === 'ratings',
        );
        expect(described.map(({ column }: { column: string }) => column)).toEqual(ratings.columns);
      });

      test("gives the agreement command the dashboard's figures and intervals", async () => {
        const options = { scale: 'ordinal', field: 'reportCorrectness', categories: [...'12345'] } as const;
        const { rows, scale } = await readRatings(files['data/ratings.csv'], 'ratings.csv', {
          ...options,
          categories: [...options.categories],
        });
        const results = await installation.operator.call(resultsApi.results, {
          studyId,
          field: options.field,
        });
        for (const [name, found] of Object.entries(agreement(rows, scale))) {
          const { estimate, ci } = found as Estimate;
          expect(cellOf(results, 'statistics', name, 'estimate')).toMatchObject({ value: estimate, ci });
        }
      });

      test.skipIf(!hasPython())('is recomputed by its script, which notices a changed rating', async () => {
        const ratings = text('data/ratings.csv').replace(
          /^(reportCorrectness,c2-i1-v1),(\d)/m,
          (_, start, value) => `${start},${value === '1' ? 2 : 1}`,
        );
        const { failed, figures } = await recompute({ ...files, 'data/ratings.csv': Buffer.from(ratings) });
        expect(figures.length).toBeGreaterThan(100);
        expect(failed).toBe(true);
        expect(
          new Set(
            figures.filter(({ matches, row }) => !matches && row !== 'pooled.high').map(({ row }) => row),
          ),
        ).toEqual(new Set(['reportCorrectness']));
      });
    });
  },
  ['embedded'],
);

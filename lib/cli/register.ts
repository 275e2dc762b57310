import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { covers } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { InputError } from '@/lib/domain/input-error';
import { register } from '@/lib/domain/registration/register';
import { mapToFollowup } from '@/lib/domain/registration/registration';
import { readScan } from '@/lib/formats/scans/read-scan';
import { readNumbers } from '@/lib/formats/tables/number-column';
import { readTable } from '@/lib/formats/tables/read-table';
import { nameKey } from '@/lib/formats/tables/table';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

const AXES = ['x', 'y', 'z'];

async function readPoints(file: string): Promise<Vec3[]> {
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${error.code})`;
    throw new InputError(`${file}: ${cause}.`);
  });
  const { columns, rows } = await readTable(bytes, file, {
    isKnownColumn: (name) => AXES.includes(nameKey(name)),
  });
  const axisColumns = AXES.map((axis) => {
    const column = columns.find((name) => nameKey(name) === axis);
    if (column !== undefined) return column;
    throw new InputError(
      `${file}: there is no column "${axis}". Points need x, y and z in LPS millimetres; the table has ${columns.join(', ')}.`,
    );
  });
  const values = readNumbers(rows.flatMap(({ cells }) => axisColumns.map((column) => cells[column])));
  return rows.map(
    ({ number, cells }, r) =>
      axisColumns.map((column, axis) => {
        const mm = values[r * AXES.length + axis];
        if (mm !== null) return mm;
        throw new InputError(
          `${file}, row ${number}, column ${column}: "${cells[column]}" is not a number. Write it like -1204.5.`,
        );
      }) as Vec3,
  );
}

export function addRegisterCommand(program: Command): void {
  program
    .command('register')
    .description('align two scans, and map points of the baseline into the follow-up')
    .argument('<baseline>', 'the earlier scan')
    .argument('<followup>', 'the later scan')
    .requiredOption('--points <table>', 'baseline points: columns x, y and z in LPS millimetres')
    .option('--json', 'print one JSON document')
    .action(
      async (baselinePath: string, followupPath: string, options: OutputOptions & { points: string }) => {
        const baselinePoints = await readPoints(options.points);
        printProgress('Reading the scans');
        const { volume: baseline } = await readScan(baselinePath);
        const { volume: followup } = await readScan(followupPath);
        printProgress('Aligning the scans');
        const registration = register(baseline, followup);

        const { quality } = registration;
        const points = baselinePoints.map((pointMm) => mapToFollowup(registration, pointMm));
        const inBothScans = points.map(
          (pointMm, row) => covers(baseline.grid, baselinePoints[row]) && covers(followup.grid, pointMm),
        );
        const outsideCount = inBothScans.filter((inside) => !inside).length;
        if (quality.reason) printProgress(`Warning: ${quality.reason}`);
        if (outsideCount > 0) {
          printProgress(
            `Warning: points outside one of the scans are extrapolated: ${outsideCount} of ${points.length}.`,
          );
        }
        printResult(options, { points, inBothScans, quality }, () => {
          const header = [...AXES, ...AXES.map((axis) => `follow-up ${axis}`), 'in both scans'];
          const rows = points.map((pointMm, row) => [
            ...[...baselinePoints[row], ...pointMm].map((mm) => mm.toFixed(1)),
            inBothScans[row] ? 'yes' : 'no',
          ]);
          return `${formatTable(header, rows)}\n\nQuality: ${quality.grade} (${quality.score.toFixed(2)})`;
        });
      },
    );
}

import path from 'node:path';
import type { Command } from 'commander';
import { COMPACT_MODEL_PATH } from '@/lib/contracts/deltamed';
import { compareScans } from '@/lib/domain/deltamed/compare';
import type { DeltaMedResult, LesionMeasurement } from '@/lib/domain/deltamed/result';
import { register } from '@/lib/domain/registration/register';
import { readScan } from '@/lib/formats/scans/read-scan';
import { packageRoot } from '@/lib/server/package-root';
import { loadModel } from '@/workers/deltamed-node';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

function describeLesion(lesion: LesionMeasurement | null): string {
  if (!lesion) return 'absent';
  return `${lesion.diameterMm.toFixed(1)} mm at ${lesion.point.map((mm) => mm.toFixed(0)).join(', ')}`;
}

function readable({ events, report }: DeltaMedResult, notice: string): string {
  const rows = events.map(({ type, text, confidence, baseline, followup }) => [
    type,
    text,
    confidence.toFixed(2),
    describeLesion(baseline),
    describeLesion(followup),
  ]);
  const header = ['Type', 'Finding', 'Confidence', 'Baseline (LPS)', 'Follow-up (LPS)'];
  const table = rows.length > 0 ? [formatTable(header, rows)] : [];
  const sections = [`Difference Findings: ${report.findings}`, `Difference Impression: ${report.impression}`];
  return [...table, ...sections, notice].join('\n\n');
}

export function addDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('find lung nodules that changed between two chest CT scans, with DeltaMed')
    .argument('<baseline>', 'the earlier scan')
    .argument('<followup>', 'the later scan')
    .option('--model <dir>', 'a model folder (default: the compact model)')
    .option('--json', 'print one JSON document')
    .action(
      async (baselinePath: string, followupPath: string, options: OutputOptions & { model?: string }) => {
        const model = await loadModel(options.model ?? path.join(packageRoot, 'public', COMPACT_MODEL_PATH));
        printProgress('Reading the scans');
        const { volume: baseline } = await readScan(baselinePath);
        const { volume: followup } = await readScan(followupPath);
        printProgress('Aligning the scans');
        const registration = register(baseline, followup);
        let lastStage = '';
        const result = await compareScans(model, { baseline, followup, registration }, ({ stage }) => {
          if (stage !== lastStage) printProgress(stage);
          lastStage = stage;
        });

        const { name, sha256, card, calibration } = model.manifest;
        const { report, events, outOfScope, notAssessable } = result;
        const document = {
          model: { name, sha256, calibrated: calibration !== undefined, notice: card.notice },
          report,
          events,
          outOfScope,
          notAssessable,
          registration: registration.quality,
        };
        printResult(options, document, () => readable(result, card.notice));
      },
    );
}

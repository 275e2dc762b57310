import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { makeQuestions } from '@/lib/domain/benchmarks/tumorvqa/generate';
import { TUMOR_FORMS, type TumorForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import { LEVELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import type { ThresholdEdits } from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import type { ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import type { Volume } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { MeasuredMasks } from '@/lib/domain/masks/match-lesions';
import { imageIdOf } from '@/lib/formats/tumorvqa/fields';
import { shareGptRecord } from '@/lib/formats/tumorvqa/share-gpt';
import { questionRecord } from '@/lib/formats/tumorvqa/write-questions';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

interface QuestionOptions extends OutputOptions {
  labels?: string;
  scan?: string;
  baseline?: string;
  baselineMasks?: string;
  imageId?: string;
  thresholds?: string;
  seed: number;
  perSubtype?: number;
  perScan?: number;
  traces?: string;
  form: TumorForm;
}

async function measured(
  scanPath: string,
  masksPath: string,
  labelsPath?: string,
  scanId?: string,
): Promise<MeasuredMasks & { volume: Volume }> {
  const { readScanAndMasks } = await import('@/lib/formats/masks/read-masks');
  const { measureMasks } = await import('@/lib/domain/masks/measure');
  const { scan, masks, warnings } = await readScanAndMasks(scanPath, masksPath, { scanId, labelsPath });
  for (const warning of [...scan.facts.warnings, ...warnings]) printProgress(`Warning: ${warning}`);
  if (scan.facts.spacingUnknown)
    throw new InputError(`${scanPath}: its voxel size is unknown, so nothing in it can be measured.`);
  return { volume: scan.volume, masks, measurements: measureMasks(scan.volume, masks) };
}

async function openThresholds(file?: string): Promise<ThresholdEdits> {
  if (!file) return {};
  const { readThresholds } = await import('@/lib/formats/tumorvqa/threshold-table');
  return readThresholds(await (await import('./events-input')).readInput(file), file);
}

const nameOf = (scanPath: string): string => imageIdOf(path.resolve(scanPath)) ?? 'scan';

async function sceneOf(scanPath: string, masksPath: string, options: QuestionOptions): Promise<ToolScene> {
  const thresholds = await openThresholds(options.thresholds);
  const now = await measured(scanPath, masksPath, options.labels, options.scan);
  const scene: ToolScene = {
    imageId: options.imageId ?? nameOf(scanPath),
    timepoint: 'followup',
    measurements: { followup: now.measurements },
    thresholds,
  };
  if (!options.baseline || !options.baselineMasks) return scene;
  const before = await measured(options.baseline, options.baselineMasks, options.labels);
  printProgress('Aligning the scans');
  const registration = (await import('@/lib/domain/registration/register')).register(
    before.volume,
    now.volume,
  );
  if (registration.quality.grade === 'poor') {
    printProgress(
      `Warning: the scans align poorly, so there is no question of change. ${registration.quality.reason ?? ''}`.trim(),
    );
    return scene;
  }
  const matches = (await import('@/lib/domain/masks/match-lesions')).matchLesions(before, now, registration);
  return { ...scene, matches, measurements: { ...scene.measurements, baseline: before.measurements } };
}

async function run(
  scanPath: string,
  masksPath: string,
  options: QuestionOptions,
  command: Command,
): Promise<void> {
  if (!options.baseline !== !options.baselineMasks)
    command.error('error: --baseline and --baseline-masks go together');
  const scene = await sceneOf(scanPath, masksPath, options);
  const { seed, perSubtype = null, perScan = null } = options;
  const names = { imageId: scene.imageId, baselineImageId: options.baseline && nameOf(options.baseline) };
  const made = makeQuestions(scene, { seed, levels: [...LEVELS], perSubtype, perScan }).map((question) => ({
    ...question,
    ...names,
  }));
  const anatomy = Object.entries(scene.measurements.followup?.anatomy ?? {});
  const cut = anatomy.flatMap(([name, found]) => (found?.cutByEdge ? [name] : []));
  if (cut.length > 0)
    printProgress(`Cut by the scan's edge, so without a question on volume: ${cut.join(', ')}.`);
  if (made.length === 0)
    printProgress('The masks name no abdominal organ or lesion. A label map may need --labels.');
  if (options.traces) {
    const lines = made.map((question) => `${JSON.stringify(shareGptRecord(question, options.form))}\n`);
    await writeFile(options.traces, lines.join('')).catch(({ code }: NodeJS.ErrnoException) => {
      throw new InputError(`${options.traces}: it cannot be written (${code}).`);
    });
  }
  printResult(options, { questions: made.map(questionRecord), num_questions: made.length }, () =>
    formatTable(
      ['Subtype', 'Answer', 'Question'],
      made.map(({ content, answer }) => [content.subtype, answer, content.question]),
    ),
  );
}

const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (!/^\d{1,9}$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`It must be a whole number from ${least}.`);
    return Number(text);
  };

export function addQuestionsCommand(program: Command): void {
  program
    .command('questions')
    .description('derive DeepTumorVQA questions, with their answers and traces, from a scan’s masks')
    .argument('<scan>', 'DICOM, NIfTI, MetaImage or NRRD')
    .argument('<masks>', 'a label map, a folder of masks or a DICOM SEG')
    .option('--labels <table>', 'names for a label map’s values: the columns value and name')
    .option('--scan <id>', 'where the path holds several scans, the id that `inspect` shows')
    .option('--baseline <scan>', 'an earlier scan, for questions of change')
    .option('--baseline-masks <masks>', 'its masks')
    .option('--image-id <id>', 'what the questions call the scan (default: its file or folder)')
    .option('--thresholds <table>', 'your own values; "deltaread thresholds" prints the table')
    .option('--seed <n>', 'draws the options', wholeNumber(0), 0)
    .option('--per-subtype <n>', 'the most questions of one subtype', wholeNumber(1))
    .option('--per-scan <n>', 'the most questions in all', wholeNumber(1))
    .option('--traces <file>', 'also write the reference traces as ShareGPT JSON Lines')
    .addOption(
      new Option('--form <form>', 'how the traces’ questions are asked')
        .choices(TUMOR_FORMS)
        .default('choice'),
    )
    .option('--json', 'print one JSON document')
    .action(run);
}

export function addThresholdsCommand(program: Command): void {
  program
    .command('thresholds')
    .description('print the thresholds from which `questions` derives its answers, as a CSV table to edit')
    .option('--json', 'print one JSON document')
    .action(async (options: OutputOptions) => {
      const rows = (await import('@/lib/formats/tumorvqa/threshold-table')).thresholdRows({});
      const { writeCsv } = await import('@/lib/formats/tables/write-csv');
      printResult(options, { rows }, () => writeCsv(Object.keys(rows[0]), rows.map(Object.values)).trimEnd());
    });
}

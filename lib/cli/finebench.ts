import { once } from 'node:events';
import { Option, type Command } from 'commander';
import { buildQuestions } from '@/lib/domain/benchmarks/finebench/build-questions';
import { BUILT_IN_SCHEMA } from '@/lib/domain/benchmarks/finebench/built-in-schema';
import { extractFacts } from '@/lib/domain/benchmarks/finebench/extract-facts';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { corpusRow, questionRow } from '@/lib/formats/finebench/question-rows';
import { reportsIn } from '@/lib/formats/finebench/report-rows';
import { readSchema } from '@/lib/formats/finebench/schema-file';
import { lexiconOption, openLexicon, openTable, readInput, type TextOptions } from './events-input';
import { printProgress } from './output';

export interface SchemaOptions extends TextOptions {
  schema?: string;
}

export const schemaOption = (): Option =>
  new Option('--schema <file>', "a study's schema, as its FineBench page downloads it");

export const openSchema = async ({ schema }: SchemaOptions): Promise<FineSchema> =>
  schema ? readSchema(await readInput(schema), schema) : BUILT_IN_SCHEMA;

async function run(file: string, options: SchemaOptions & { corpus?: boolean }): Promise<void> {
  const [lexicon, schema, table] = [
    await openLexicon(options),
    await openSchema(options),
    await openTable(file),
  ];
  table.notes.forEach(printProgress);
  const reports = reportsIn(table);
  let count = 0;
  for (const { id, report } of reports) {
    if (!report) continue;
    for (const asked of buildQuestions(report, extractFacts(report, lexicon), schema, lexicon)) {
      const row = options.corpus
        ? corpusRow(asked, report)
        : { ...questionRow(asked), support: asked.support };
      if (!process.stdout.write(`${JSON.stringify({ id, ...row, engine: 'built-in' })}\n`))
        await once(process.stdout, 'drain');
      count++;
    }
  }
  printProgress(
    `Questions: ${count}, from ${reports.length} reports. They were built by rule, and nobody has curated them.`,
  );
}

export function addFineBenchCommand(program: Command): void {
  program
    .command('finebench')
    .description("build FineBench's questions from reports, as JSON Lines")
    .argument('<table>', "the columns id and text, or CT-RATE's own")
    .option('--corpus', 'add the report to each question, as chat messages to train on')
    .addOption(schemaOption())
    .addOption(lexiconOption())
    .action(run);
}

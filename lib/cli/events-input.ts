import { readFile } from 'node:fs/promises';
import { Option } from 'commander';
import type { Engine } from '@/lib/domain/benchmarks/delta/engine';
import { InputError } from '@/lib/domain/input-error';
import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import { readLexicon } from '@/lib/formats/delta/lexicon-file';
import { readReportTable, type ReportTable } from '@/lib/formats/delta/report-table';
import type { OutputOptions } from './output';

export interface TextOptions extends OutputOptions {
  lexicon?: string;
}

export const readInput = (file: string): Promise<Buffer> =>
  readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `${file}: ${code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${code})`}.`,
    );
  });

export const openTable = async (file: string): Promise<ReportTable> =>
  readReportTable(await readInput(file), file);

export const lexiconOption = (): Option =>
  new Option('--lexicon <file>', 'your own lexicon; "deltaread lexicon" prints one to start from');

export const openLexicon = async ({ lexicon }: TextOptions): Promise<Lexicon> =>
  lexicon ? readLexicon(await readInput(lexicon), lexicon) : builtInLexicon();

export const engineLine = ({ name, version, model, lexicon }: Engine): string =>
  `${model ? `${model}, prompt` : name} ${version}, with the lexicon "${lexicon.name}" ${lexicon.version}`;

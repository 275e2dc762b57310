import { isInputError } from '@/lib/domain/input-error';
import { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { logFailure } from '../log';
import { taskNamed } from './tasks';

export type Outcome = { output: unknown } | { error: string };

export interface Batch {
  task: string;
  options: unknown;
  lexicon: LexiconData;
  inputs: unknown[];
}

/** A text task's built-in engine, on many inputs. */
export async function runBuiltIn(batch: Batch): Promise<Outcome[]> {
  const { builtIn } = await taskNamed(batch.task);
  if (!builtIn) throw new Error(`The ${batch.task} task has no built-in engine.`);
  const setting = { options: batch.options, lexicon: new Lexicon(batch.lexicon) };
  return batch.inputs.map((input) => {
    try {
      return { output: builtIn.run(input, setting) };
    } catch (error) {
      if (isInputError(error)) return { error: error.message };
      logFailure('A built-in engine failed.', error, { task: batch.task });
      return { error: 'The built-in engine could not read this. The server’s log says why.' };
    }
  });
}

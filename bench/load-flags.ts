import { printProgress } from '@/lib/cli/output';
import { InputError, isInputError } from '@/lib/domain/input-error';

export function countOf<Flags extends object>(
  flags: Flags,
  name: keyof Flags & string,
  otherwise: number,
): number {
  const value = Number(flags[name] ?? otherwise);
  if (!Number.isInteger(value) || value < 1) throw new InputError(`--${name} takes a whole number from 1.`);
  return value;
}

/** A wrong flag or a missing program gets its message, and no stack. */
export async function explainingInput(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    printProgress(error.message);
    process.exitCode = 1;
  }
}

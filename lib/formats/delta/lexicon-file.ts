import { checkedLexicon } from '@/lib/contracts/lexicon-format';
import { InputError, isInputError } from '@/lib/domain/input-error';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { decodeText } from '../tables/decode-text';
import { parseJson } from '../tables/json-table';

export function readLexicon(bytes: Uint8Array, file: string): Lexicon {
  let document: unknown;
  try {
    document = parseJson(decodeText(bytes));
  } catch (error) {
    const why = error instanceof Error ? error.message.replace('JSON5: ', '') : '';
    throw new InputError(`${file}: not valid JSON (${why}).`);
  }
  try {
    return checkedLexicon(document);
  } catch (error) {
    throw isInputError(error) ? new InputError(`${file}: ${error.message}`) : error;
  }
}

import type { Report } from '../../delta/change-event';
import type { ReportSpan } from '../../delta/reading/statements';

/** Where the words stand in the sentence, or else the whole sentence. */
export function spanOfWords(words: string, sentence: ReportSpan, report: Report): ReportSpan {
  const text = report[sentence.section].slice(sentence.start, sentence.end);
  const pattern = words.trim().replace(/[^\p{L}\p{N}]+/gu, '[^\\p{L}\\p{N}]{0,3}');
  const found = pattern ? new RegExp(pattern, 'iu').exec(text) : null;
  if (!found?.[0]) return sentence;
  const start = sentence.start + found.index;
  return { section: sentence.section, start, end: start + found[0].length };
}

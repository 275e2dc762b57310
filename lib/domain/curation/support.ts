import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { contentWords } from './words';

const SIDE_WORDS = ['left', 'right', 'bilateral', 'both'];

/**
 * The report's sentence that shares most with a question and its answer, for one imported without its own.
 * A side counts only to break a tie, or a wrong side would pick a sentence that seems to bear it out.
 */
export function closestSentence(report: Report, question: string, answer: string | null): string | null {
  const wanted = new Set(contentWords(`${question} ${answer ?? ''}`));
  const weightOf = (word: string): number => (!wanted.has(word) ? 0 : SIDE_WORDS.includes(word) ? 0.1 : 1);
  const [best] = `${report.findings}\n${report.impression}`
    .split(/(?<=[.!?])\s+|\n+/)
    .map((sentence) => ({
      sentence: sentence.trim(),
      shared: [...new Set(contentWords(sentence))].reduce((sum, word) => sum + weightOf(word), 0),
    }))
    .sort((a, b) => b.shared - a.shared);
  return best.shared >= 1 ? best.sentence : null;
}

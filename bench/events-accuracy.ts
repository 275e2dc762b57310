import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { pooledShare } from '@/lib/domain/agreement/means';
import type { Statistic } from '@/lib/domain/agreement/statistic';
import { CHANGE_TYPES, type ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { extractEvents } from '@/lib/domain/benchmarks/delta/extract-events';
import { scoreDelta } from '@/lib/domain/benchmarks/delta/score';

export interface Labelled {
  id: string;
  text: string;
  events: ChangeEvent[];
}

export interface Accuracy {
  sentences: number;
  events: number;
  /** A sentence's types against its labelled types, whatever the events' texts. */
  typeF1: Statistic;
  /** The texts must match too. */
  strictF1: Statistic;
}

export const byRule = ({ text }: Labelled): ChangeEvent[] =>
  extractEvents({ findings: text, impression: '' }).events;

export function accuracyOf(sentences: Labelled[], find: (sentence: Labelled) => ChangeEvent[]): Accuracy {
  const rows = sentences.map((one) => ({ id: one.id, labelled: one.events, found: find(one) }));
  const parts = rows.map(({ labelled, found }) => {
    const shared = CHANGE_TYPES.map((type) =>
      Math.min(...[labelled, found].map((events) => events.filter((event) => event.type === type).length)),
    );
    return { part: 2 * shared.reduce((sum, count) => sum + count), whole: labelled.length + found.length };
  });
  const entries = (key: 'labelled' | 'found') =>
    rows.map((row) => ({ id: row.id, patient: row.id, events: row[key], report: null }));
  return {
    sentences: rows.length,
    events: rows.reduce((sum, { labelled }) => sum + labelled.length, 0),
    typeF1: pooledShare(parts, 'There are no events.'),
    strictF1: scoreDelta(entries('labelled'), entries('found')).statistics.strictF1,
  };
}

/** The file has a line `{text, events}` for each sentence. The third with the lowest hashes is held out. */
export function readSentences(file: string): Record<'heldOut' | 'development', Labelled[]> {
  const hashOf = (line: string): string => createHash('sha256').update(`held-out:${line}`).digest('hex');
  const sentences = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .sort((a, b) => (hashOf(a) < hashOf(b) ? -1 : 1))
    .map((line, at) => ({ ...(JSON.parse(line) as Labelled), id: `Sentence ${at + 1}` }));
  const third = Math.round(sentences.length / 3);
  return { heldOut: sentences.slice(0, third), development: sentences.slice(third) };
}

export const shown = (found: Statistic): string =>
  found.estimate === null
    ? found.reason
    : `${found.estimate.toFixed(3)} (${found.ci?.map((bound) => bound.toFixed(3)).join(' to ')})`;

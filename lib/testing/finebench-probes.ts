import { readFileSync } from 'node:fs';
import { diffArrays } from 'diff';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { BUILT_IN_SCHEMA } from '@/lib/domain/benchmarks/finebench/built-in-schema';
import { scoreReport, type ReportScore } from '@/lib/domain/benchmarks/finebench/score-report';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import type { Span } from '@/lib/domain/lexicon/words';

/** An invented report, a faithful paraphrase, and a copy in which some facts are changed and nothing else. */
export interface Probe {
  id: string;
  reference: string;
  paraphrase: string;
  corrupted: string;
}

export const OWN_PROBES = 'lib/domain/benchmarks/finebench/probes.fixture.jsonl';

export const readProbes = (file: string): Probe[] =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Probe);

export const reportOf = (findings: string): Report => ({ findings, impression: '' });

export const scoreText = (reference: string, candidate: string): ReportScore =>
  scoreReport(
    { reference: reportOf(reference), candidate: reportOf(candidate) },
    BUILT_IN_SCHEMA,
    builtInLexicon(),
  );

/** The words of the reference that the corrupted copy replaces, found by a diff and not by the engine. */
function replacedIn({ reference, corrupted }: Probe): Span[] {
  const [words, others] = [reference, corrupted].map((text) => [...text.matchAll(/[\w-]+(?:\.\d\w*)*/g)]);
  let at = 0;
  return diffArrays(words, others, { comparator: (a, b) => a[0] === b[0] }).flatMap(
    ({ added, removed, count }) => {
      if (added) return [];
      const run = words.slice(at, (at += count));
      return removed
        ? run
            .filter(([word]) => !/^(?:an?|the)$/i.test(word))
            .map((word) => ({ start: word.index, end: word.index + word[0].length }))
        : [];
    },
  );
}

/** Each replaced word, and whether a question whose answer it gives lost credit. */
export function corruptionsOf(probe: Probe): { word: string; isLost: boolean }[] {
  const lost = scoreText(probe.reference, probe.corrupted)
    .answers.filter(({ credit }) => credit < 1)
    .flatMap(({ expectedSpans }) => expectedSpans);
  return replacedIn(probe).map(({ start, end }) => ({
    word: probe.reference.slice(start, end),
    isLost: lost.some((span) => span.start < end && start < span.end),
  }));
}

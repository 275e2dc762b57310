import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Side } from '@/lib/domain/lexicon/lexicon-data';
import type { ChangeEvent, Report } from './change-event';
import { engineOf, type Engine } from './engine';
import { readStatements, isSameSpan, type ReportSpan, type Statement } from './reading/statements';
import { isRepeatOf } from './same-lesion';

export interface ExtractedEvent extends ChangeEvent {
  /** The lexicon's name, or null for a finding outside it. */
  finding: string | null;
  side: Side | null;
  anatomy: string[];
  /** The axes of the size on each scan, where the report gives them. */
  baselineMm: number[] | null;
  followupMm: number[] | null;
  /** The report says "possibly", "likely" or the like. */
  hedged: boolean;
  /** The sentences that state it. */
  span: ReportSpan;
}

export interface Extraction {
  engine: Engine;
  events: ExtractedEvent[];
}

export function eventOf(
  type: ChangeEvent['type'],
  {
    text,
    description,
    sizesMm,
    isHedged,
    span,
  }: Pick<Statement, 'text' | 'description' | 'sizesMm' | 'isHedged' | 'span'>,
): ExtractedEvent {
  const { baseline, followup } = sizesMm;
  return {
    type,
    text,
    finding: description.finding,
    side: description.side,
    anatomy: description.sites,
    baselineMm: type === 'RESOLVED' ? (baseline ?? followup) : type === 'NEW' ? null : baseline,
    followupMm: type === 'RESOLVED' ? null : followup,
    hedged: isHedged,
    span,
  };
}

/** The changes that a report states, each once, in order. */
export function extractEvents(report: Report, lexicon: Lexicon = builtInLexicon()): Extraction {
  const kept: { type: ChangeEvent['type']; statement: Statement }[] = [];
  for (const statement of readStatements(report, lexicon)) {
    for (const type of statement.changes) {
      const isRepeat = kept.some(
        ({ type: other, statement: first }) =>
          other === type &&
          (first.text === statement.text ||
            (!isSameSpan(first.span, statement.span) &&
              isRepeatOf(first.description, statement.description, lexicon))),
      );
      if (!isRepeat) kept.push({ type, statement });
    }
  }
  return {
    engine: engineOf('built-in-events', lexicon),
    events: kept.map(({ type, statement }) => eventOf(type, statement)),
  };
}

import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { splitSentences, withoutMarkup, type Sentence } from '@/lib/domain/lexicon/sentences';
import type { Span } from '@/lib/domain/lexicon/words';
import { shareAcrossLists } from './lists';
import { hasSide } from './phrases';
import { hasRole, isContent, isFinding, isTime } from './piece';
import { segmentsOf, type Segment } from './segments';
import { withoutSparedPlaces } from './spared';
import { piecesOf, subjectsOf, type Subject } from './subjects';
import { tag } from './tag';

export interface Placed extends Subject {
  span: Span;
  heading: string;
  isCompared: boolean;
}

/** A sentence without a subject goes on about the one before: "It measured 5 mm previously." */
function continueFrom(before: Placed[], loose: Segment[], sentence: Sentence): void {
  const pieces = piecesOf(loose);
  if (sentence.opens || hasRole(pieces, 'others')) return;
  const main = before.filter(({ joint }, at) => at === 0 || (joint !== 'with' && joint !== 'explains'));
  const isPlural = pieces.some(({ text }) => /^(?:they|these|their|findings|all)$/.test(text));
  for (const subject of isPlural ? main : main.slice(-1)) {
    const said = piecesOf(subject.segments);
    if (hasRole(said, 'denial', 'normal') || (hasRole(said, 'cue') && !hasRole(pieces, 'size', 'pronoun')))
      continue;
    subject.segments.push(...loose);
    subject.span = { start: subject.span.start, end: sentence.end };
  }
}

export function sentencesIn(text: string, lexicon: Lexicon): Sentence[] {
  return splitSentences(withoutMarkup(text), (label) => {
    const pieces = tag(label, 0, label.length, lexicon);
    const namesLesion = pieces.some(
      (piece) => isFinding(piece) && !/nodes$|tubes|lines|devices|soft tissues/.test(piece.text),
    );
    return !namesLesion && !hasRole(pieces, 'cue', 'time') && !hasSide(pieces);
  });
}

export function subjectsIn(written: string, lexicon: Lexicon): Placed[] {
  const text = withoutMarkup(written);
  const all: Placed[] = [];
  let before: Placed[] = [];
  for (const sentence of sentencesIn(text, lexicon)) {
    const pieces = withoutSparedPlaces(tag(text, sentence.start, sentence.end, lexicon));
    const segments = segmentsOf(pieces);
    const { subjects, loose } = subjectsOf(segments, lexicon);
    if (subjects.length === 0 && sentence.opens && sentence.heading && hasRole(pieces, 'normal')) {
      subjects.push({
        joint: 'start',
        segments,
        naming: tag(sentence.heading, 0, sentence.heading.length, lexicon),
      });
    }
    if (subjects.length === 0) {
      continueFrom(before, loose, sentence);
      if (sentence.opens) before = [];
      continue;
    }
    shareAcrossLists(subjects);
    const opening = pieces.slice(0, Math.max(0, pieces.findIndex(isContent)));
    const isCompared = opening.some((piece) => isTime(piece, 'versus') && piece.text !== 'interval');
    const { start, end, heading } = sentence;
    before = subjects.map((subject) => ({ span: { start, end }, heading, isCompared, ...subject }));
    all.push(...before);
  }
  return all;
}

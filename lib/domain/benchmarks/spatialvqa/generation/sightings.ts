import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { subjectsIn, type Placed } from '@/lib/domain/benchmarks/delta/reading/passage';
import { hasRole, isFinding, type Piece } from '@/lib/domain/benchmarks/delta/reading/piece';
import { SECTIONS } from '@/lib/domain/benchmarks/delta/reading/statements';
import { piecesOf } from '@/lib/domain/benchmarks/delta/reading/subjects';
import { verdictOn } from '@/lib/domain/benchmarks/delta/reading/verdict';
import { wordingOf } from '@/lib/domain/benchmarks/delta/reading/wording';
import { describe } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { organsOf } from '../judge/contradictions';
import { withImplied } from '../judge/same-place';
import { areSame, isWithin, onAxes, placeKeys, sidesOf, valuesOn, type Place } from '../places/keys';
import { marksIn, spelledOut, type Mark } from '../places/marks';
import { readPlaces, type Reading } from '../places/read-places';
import type { Key } from '../places/vocabulary';

/** A finding that a report plainly states, and what it says of where that is. */
export interface Sighting {
  finding: string;
  /** In the author's words, without any that tell the place: "solid nodule". */
  name: string;
  /** "6 mm", where the report gives one size. */
  size: string | null;
  organs: string[];
  places: Place[];
  /** The place in the author's words, or an empty string. */
  where: string;
  /** Of all that the sentence says about it. */
  reading: Reading;
  /** The side that has more of it. */
  dominant: Reading['dominant'];
  section: keyof Report;
  sentence: string;
}

/** Sites that are part of a finding's name, as in "pleural effusion". */
const NAMING =
  /^(?:pleural|pericardial|pulmonary|interlobular|septal|interlobular septal|peribronchial|bronchial|coronary)$/;
const PREPOSITION = /\b(?:in|on|at|of|within|along|inside|throughout|involving|affecting|across)\b/;

/** The sentence reader takes no place after "to". "In" has the same length, so spans still fit. */
const CONFINED = /(?<=\b(?:confined|limited|locali[sz]ed|restricted) )to\b/g;

/** Their places are within another finding, as in "central necrosis". */
const PARTS = /^(?:necrosis|air bronchogram)$/;

/** Where the radiologist looked, and not where the finding is. */
const SLICES =
  /\b(?:in|on) (?:the )?(?:upper|lower) (?:abdom\w+|chest|neck) (?:sections|slices|images)\b,?/gi;

const readable = (text: string): string =>
  text.replace(CONFINED, 'in').replace(SLICES, (words) => ' '.repeat(words.length));

const keysOf = (mark: Mark): Key[] => (mark.role === 'keys' ? mark.keys : []);

/** The pieces as they were written, since the tagger writes "T7" out and so loses its number. */
function verbatim(pieces: Piece[], text: string): string {
  return pieces
    .filter(
      (piece, at) =>
        piece.role === 'joint' || piece.start !== pieces[at - 1]?.start || pieces[at - 1].role === 'joint',
    )
    .map((piece) =>
      piece.role !== 'joint'
        ? text.slice(piece.start, piece.end)
        : /^(?:and|or|with|but)$/.test(piece.text)
          ? piece.text
          : ',',
    )
    .join(' ');
}

/** Parts "left apical pneumothorax" and "nodule in the lingula" into a name and a place. */
function nameAndPlace(wording: string, lexicon: Lexicon): { name: string; where: string } | null {
  const text = spelledOut(wording);
  const marks = marksIn(text, lexicon);
  const head = marks.findIndex((mark) => onAxes(keysOf(mark), 'finding').length > 0);
  if (head < 0) return null;
  const wordsOf = ({ start, end }: Mark): string => text.slice(start, end);
  const end = marks.findIndex(
    (mark, at) => at > head && (mark.role !== 'keys' || PREPOSITION.test(wordsOf(mark))),
  );
  const front = end < 0 ? marks : marks.slice(0, end);
  const isPlace = (mark: Mark): boolean =>
    onAxes(keysOf(mark), 'finding', 'extent').length === 0 &&
    !NAMING.test(wordsOf(mark)) &&
    (placeKeys(keysOf(mark)).length > 0 ||
      /^(?:lobe|pole|zone|segment|chest|thoracic)s?$/.test(wordsOf(mark)));
  const [first, last] = [front.findIndex(isPlace), front.findLastIndex(isPlace)];
  const before = front
    .slice(Math.max(first, 0), last + 1)
    .filter((mark) => isPlace(mark) || mark.role !== 'keys');
  const name = front.filter(
    (mark) => mark.role === 'keys' && !isPlace(mark) && onAxes(mark.keys, 'extent').length === 0,
  );
  const after = end < 0 ? '' : text.slice(marks[end].start).replace(/^of\b/, 'in');
  const [own, later] = [before, end < 0 ? [] : marks.slice(end)].map((part) =>
    placeKeys(part.flatMap(keysOf)),
  );
  const stated = isWithin(own, later) ? '' : before.map(wordsOf).join(' ').replaceAll(' ,', ',');
  // "Right upper" and "hepatic" are no answer by themselves.
  const isNoun = !/(?:al|ar|ic|ary|ior|er|left|right|middle)$/.test(stated);
  const isRelation = /^(?:above|below|behind|under|around)\b/.test(stated);
  const alone = isRelation
    ? stated
    : isNoun
      ? `in the ${stated}`
      : onAxes(own, 'site').length > 0 && stated.includes(' ')
        ? `in the ${stated} region`
        : '';
  const where = (
    after ? [after, stated].filter(Boolean).join(', ') : stated && alone.replace('the both', 'both')
  ).replace(/ (?:harbou?rs|holds|sits)$/, '');
  return { name: name.map(wordsOf).join(' '), where };
}

function sightingOf(subject: Placed, text: string, lexicon: Lexicon): Omit<Sighting, 'section'> | null {
  const { segments, naming, heading, span } = subject;
  const wording = wordingOf(naming);
  const { finding } = describe(wording, lexicon);
  if (
    !finding ||
    segments[0].blocked ||
    subject.joint === 'explains' ||
    PARTS.test(finding) ||
    hasRole(segments[0].pieces, 'hedge')
  )
    return null;
  const verdict = verdictOn(segments, { isLesion: true, isCompared: subject.isCompared }, []);
  if (verdict.isAbsent || verdict.changes.includes('RESOLVED') || verdict.about === 'baseline') return null;
  const parted = nameAndPlace(wording, lexicon);
  const reading = readPlaces(verbatim(naming, text), lexicon);
  const { places } = readPlaces(wording, lexicon);
  // The two ways of reading must agree on the side, or nothing is asked.
  const sides = sidesOf(reading.places.flat());
  if (!parted?.name || reading.isUnclear || !areSame(sidesOf(places.flat()), sides)) return null;
  // "The heart is not enlarged" and "the ribs are fractured" give no noun to ask about.
  if (parted.name.endsWith('ed') || reading.denied.includes(`finding:${finding}`)) return null;
  if (reading.roles.has('or') || sidesOf(reading.denied).some((side) => sides.includes(side))) return null;

  const sizes = piecesOf(segments).filter(({ role }) => role === 'size');
  const isOwnSize =
    sizes.length === 1 &&
    !hasRole(piecesOf(segments), 'subset', 'time') &&
    naming.filter(isFinding).length === 1;
  const isDistance = isOwnSize && /^\s*(?:above|below|from|away|\w+ to)\b/.test(text.slice(sizes[0].end));
  const named = organsOf(withImplied(places.flat(), lexicon), lexicon);
  const sentence = text.slice(span.start, span.end);
  const whole = readPlaces(sentence, lexicon);
  const isSole = !whole.isUnclear && valuesOn(whole.places.flat(), 'finding').length === 1;
  return {
    finding,
    ...parted,
    size: isOwnSize && !isDistance ? text.slice(sizes[0].start, sizes[0].end) : null,
    organs: named.length > 0 ? named : describe(heading, lexicon).organs,
    places,
    reading,
    dominant: isSole && !/(?:larg|small)est/i.test(sentence) ? whole.dominant : null,
    sentence,
  };
}

export function sightingsIn(report: Report, lexicon: Lexicon): Sighting[] {
  return SECTIONS.flatMap((section) =>
    subjectsIn(readable(report[section]), lexicon).flatMap((subject) => {
      const sighting = sightingOf(subject, report[section], lexicon);
      return sighting ? { ...sighting, section } : [];
    }),
  );
}

import type { Lexicon, Term } from '@/lib/domain/lexicon/lexicon';
import type { Side } from '@/lib/domain/lexicon/lexicon-data';
import type { Span } from '@/lib/domain/lexicon/words';
import type { Piece } from '../delta/reading/piece';
import { tag } from '../delta/reading/tag';
import { isLiverSegment, isLobe, isWithin, sideOfSegment, tidyPlaces, type Place } from './place';
import { remembered } from './remembered';

export interface ReadPlace extends Place, Span {
  /** Those that name it. Other words may stand between them. */
  words: Span[];
}

/** They say in which tissue a finding is, and not where in the lung. */
export const TISSUES = ['subpleural', 'perifissural', 'fissure', 'interlobular septum', 'bronchus'];
/** The "left" of their names is no side. */
export const SIDELESS = ['anterior descending artery', 'circumflex artery'];
const PARTS = 'upper middle lower apical anterior posterior medial lateral basal proximal distal'.split(' ');
export const PAIRED = 'lung pleura hilum kidney ureter adrenal ovary axilla breast rib'.split(' ');
const PLURAL =
  /(?:lobes|lungs|kidneys|ureters|adrenals|glands|ovaries|axillae|hila|spaces|bases|apices|breasts)$/;
const LEVEL = /^(?:[CTL]\d{1,2}|S1)$/i;
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(
  ' ',
);
const SEGMENTS = 'I II III IV V VI VII VIII'.split(' ');

interface Group extends ReadPlace {
  isPlural: boolean;
  /** Its side was written after its site, as in "the lower lobe of the right lung". */
  hasSideLast: boolean;
}

/** The pieces that place a finding itself, and not what it lies beside or reaches. */
export function placingPieces(pieces: readonly Piece[]): Piece[] {
  let isAside = false;
  return pieces.filter((piece, at) => {
    if (piece.role === 'joint' || piece.role === 'verb') isAside = false;
    isAside ||= /^spar(?:ing|es)$/.test(piece.text);
    if (piece.role !== 'preposition') return !isAside;
    const isNeighbour = /^(?:neighbou?rhood|vicinity|adjacent)/.test(pieces[at - 1]?.text ?? '');
    if (piece.text === 'of') isAside ||= isNeighbour;
    else isAside = piece.value === 'landmark' || /^(?:to|into|towards?|than|via)$/.test(piece.text);
    return !isAside;
  });
}

/** Terms for what the lexicon leaves out: a vertebra's level, a rib's number, and the 6 in "segments 5 and 6". */
function termsOf(piece: Piece, text: string, sentence: string): Term[] {
  const written = text.slice(piece.start, piece.end);
  const part = (name: string): Term[] => [{ kind: 'attribute', attribute: 'level', name }];
  if (/^pleur\w+[ -]?parenchymal/.test(piece.text)) return [];
  if (piece.role === 'term') {
    const level = written.split(/\W/).find((word) => LEVEL.test(word));
    return [...piece.terms, ...(level ? part(level.toUpperCase()) : [])];
  }
  const ordinal =
    ORDINALS.indexOf(piece.text) + 1 || Number(/^(\d\d?)(?:st|nd|rd|th)$/.exec(piece.text)?.[1]);
  if (ordinal && /\bribs?\b/i.test(sentence)) return part(ORDINALS[ordinal - 1] ?? piece.text);
  const numeral = SEGMENTS[Number(piece.text) - 1] ?? SEGMENTS.find((one) => one === written.toUpperCase());
  const follows = /segments? (?:\w{1,4}(?:, | and |\/|-))+$/i.test(
    text.slice(Math.max(0, piece.start - 40), piece.start),
  );
  return numeral && follows ? part(`segment ${numeral}`) : [];
}

function groupsOf(pieces: readonly Piece[], text: string, lexicon: Lexicon): Group[] {
  const groups: Group[] = [];
  const sentence = text.slice(pieces.at(0)?.start, pieces.at(-1)?.end);
  const nests = (a: string, b: string): boolean => isWithin(a, b, lexicon) || isWithin(b, a, lexicon);
  for (const piece of pieces) {
    for (const term of termsOf(piece, text, sentence)) {
      const { kind, name } = term;
      const isExact = kind === 'attribute' && (term.attribute === 'level' || isLiverSegment(name));
      const isPart =
        isExact || (kind === 'attribute' && term.attribute === 'position' && PARTS.includes(name));
      if (kind !== 'side' && !isPart && (kind !== 'anatomy' || TISSUES.includes(name))) continue;
      let group = groups.at(-1);
      const between = text.slice(group?.end, piece.start);
      const isTaken =
        (kind === 'side' && group?.side && group.side !== name) ||
        (kind === 'anatomy' && group?.site && !nests(group.site, name)) ||
        (isPart && group?.parts.length && (isExact || /^[-/]$/.test(between)) && between !== '');
      if (!group || isTaken || /[,(]|\b(?:and|or)\b/i.test(between)) {
        group = {
          side: null,
          site: null,
          parts: [],
          words: [],
          ...spanOf(piece),
          isPlural: false,
          hasSideLast: false,
        };
        groups.push(group);
      }
      group.end = piece.end;
      group.words.push(spanOf(piece));
      group.isPlural ||= PLURAL.test(piece.text);
      if (kind === 'side') Object.assign(group, { side: name as Side, hasSideLast: group.site !== null });
      else if (isPart) group.parts = [...new Set([...group.parts, name])];
      else if (!isWithin(group.site, name, lexicon)) group.site = name;
      if (isLiverSegment(name)) group.site = 'liver';
    }
  }
  return groups;
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** A list says once what its members share: "the right upper and lower lobes", "the anterior and lateral segments". */
function shareSites(groups: Group[], text: string): void {
  for (let at = groups.length - 1; at >= 0; at--) {
    const [group, next] = [groups[at], groups.at(at + 1)];
    if (!next?.site || text.slice(group.end, next.start).length > 12) continue;
    const isZone = group.parts.length === 1 && /^(?:upper|middle|lower)$/.test(group.parts[0]);
    if (
      isZone &&
      isLobe(next.site) &&
      (group.site ?? 'lung') === 'lung' &&
      !/segment/i.test(text.slice(group.end, next.start))
    ) {
      Object.assign(group, { site: `${group.parts[0]} lobe`, parts: [] });
      next.isPlural = group.isPlural;
    } else if (
      !group.site &&
      (at === 0 ||
        (group.parts.length === 0 ? next.side : next.hasSideLast || (next.parts.length > 0 && !next.side)))
    ) {
      group.site = next.site;
      if (group.parts.length > 0 && !groups[at - 1]?.site) group.side ??= next.side;
    }
  }
  groups.forEach((group, at) => {
    const lender = groups.slice(0, at).findLast(({ site }) => site);
    if (group.site || !lender) return;
    group.site = lender.site;
    if (group.parts.length > 0) group.side ??= lender.side;
  });
}

function shareSides(groups: Group[], lexicon: Lexicon): void {
  const organOf = ({ site }: Group): string => (site ? lexicon.organOf(site) : '');
  groups.forEach((group, at) => {
    const isPaired = group.site === null || PAIRED.includes(organOf(group)) || group.site === 'rib';
    const isPeer = (other: Group): boolean =>
      isPaired && other.side !== null && organOf(other) === organOf(group);
    const [before, after] = [groups.slice(0, at).findLast(isPeer), groups.slice(at + 1).find(isPeer)];
    const fixed = group.site ? (lexicon.data.anatomy[group.site].side as Side | undefined) : undefined;
    if (SIDELESS.includes(group.site ?? '')) group.side = null;
    else
      group.side ??=
        fixed ??
        sideOfSegment(group.parts) ??
        (group.isPlural && isPaired && !/t$/.test(before?.side ?? '') ? 'bilateral' : null) ??
        (after?.hasSideLast && (!before || before.hasSideLast) ? after.side : before?.side) ??
        null;
  });
}

/** `text` is what the pieces' offsets refer to. */
export function placesOf(pieces: readonly Piece[], text: string, lexicon: Lexicon): ReadPlace[] {
  const groups = groupsOf(placingPieces(pieces), text, lexicon);
  shareSites(groups, text);
  // A study's lexicon may lack a lobe or the liver, which the steps above name by themselves.
  for (const group of groups) if (!Object.hasOwn(lexicon.data.anatomy, group.site ?? '')) group.site = null;
  shareSides(groups, lexicon);
  return groups.map(({ side, site, parts, words, start, end }) => ({
    words,
    side,
    site,
    parts: parts.toSorted((a, b) => PARTS.indexOf(a) - PARTS.indexOf(b)),
    start,
    end,
  }));
}

const placesOfText = remembered((text, lexicon) =>
  placesOf(tag(text, 0, text.length, lexicon), text, lexicon),
);

/** The places in an answer. One that names no site is in `home`. */
export function placesIn(text: string, home: string | null, lexicon: Lexicon): Place[] {
  const places = text
    .split(';')
    .flatMap((one) => placesOfText(one, lexicon))
    .map(({ side, site, parts }) => ({ side, site: site ?? home, parts }));
  return tidyPlaces(places, lexicon);
}

import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { hasRole } from '../delta/reading/piece';
import { VAGUE, type Mention } from './mentions';
import { SIZE } from './observation';
import { DESCRIBING } from './qualifiers';

const isLesion = ({ findings }: Mention, lexicon: Lexicon): boolean =>
  findings.some((name) => name === 'lymph node' || lexicon.kindsOf(name).includes('lesion'));
const hasSite = ({ places, tissues }: Mention): boolean =>
  tissues.length > 0 || places.some(({ site }) => site);
const isSize = ({ attribute }: { attribute: string }): boolean => attribute === SIZE;
const inOneSentence = (a: Mention, b: Mention): boolean => a.context.start === b.context.start;

function absorb(into: Mention, from: Mention): void {
  into.facts.push(...from.facts.filter((fact) => !isSize(fact) || !into.facts.some(isSize)));
  into.places.push(...from.places);
  into.tissues.push(...from.tissues);
  into.context = { start: into.context.start, end: Math.max(into.context.end, from.context.end) };
}

/** Whether `next` only says more about `last`, which then takes it in. */
function folds(last: Mention, next: Mention, lexicon: Lexicon): boolean {
  if (!last.isPresent) return false;
  const [finding] = next.findings;
  const isNear = inOneSentence(last, next) || hasRole(next.pieces.slice(0, 2), 'pronoun');
  if (!isNear) return false;

  // "The aorta measures 44 mm and is dilated."
  if (last.findings.length === 0 && !hasSite(next) && (finding === 'enlargement' || finding === 'aneurysm')) {
    Object.assign(last, { findings: next.findings, head: next.head, isPresent: next.isPresent });
    absorb(last, next);
    return true;
  }
  // "A hypodense lesion, likely a cyst" and "an opacity compatible with atelectasis" are one finding each.
  const isNarrowed =
    finding !== undefined &&
    (isLesion(last, lexicon)
      ? isLesion(next, lexicon) || (VAGUE.includes(last.findings[0]) && !VAGUE.includes(finding))
      : VAGUE.includes(last.findings[0]) && last.findings[0] !== 'enlargement');
  const explains = next.joint === 'explains' || (next.joint !== 'with' && next.isHedged && !hasSite(next));
  if (explains && next.isPresent && isNarrowed) {
    const keepsName =
      last.findings[0] === 'lymph node' ||
      VAGUE.includes(finding) ||
      (finding === 'mass' && last.findings[0] === 'nodule');
    if (!keepsName) last.findings = [finding];
    absorb(last, next);
    return true;
  }
  // "A mass with central necrosis", "a nodule without calcification", "it measures 8 mm".
  const describes = finding === undefined || (DESCRIBING.has(finding) && finding !== 'ground glass opacity');
  const isOwn = next.joint === 'with' || next.joint === 'aside' || !next.places.some(({ site }) => site);
  const isAbout =
    finding === undefined ? !hasSite(next) : isOwn && !hasRole(next.pieces, 'size') && next.joint !== 'and';
  if (!describes || !isAbout || !(isLesion(last, lexicon) || finding === undefined || finding === 'cavity'))
    return false;
  // "Central" places the necrosis, not the mass.
  const facts = next.facts.filter(
    ({ attribute }) => !finding || !['zone', 'severity', 'distribution'].includes(attribute),
  );
  if (next.isPresent) absorb(last, { ...next, facts });
  else last.facts.push(...next.facts.filter(({ value }) => value === 'noncalcified'));
  return true;
}

/** "Consolidation and atelectasis in the lingula", "in both lungs there are nodules and scars". */
function sharePlaces(mentions: Mention[]): void {
  const standsAlone = ({ pieces, head }: Mention): boolean =>
    hasRole(
      pieces.filter(({ start }) => start < head.start),
      'size',
    ) || pieces.some(({ text, start }) => start < head.start && /^an?$/.test(text));
  for (let at = mentions.length - 2; at >= 0; at--) {
    const [mention, next] = [mentions[at], mentions[at + 1]];
    const isJoined = inOneSentence(mention, next) && next.joint !== 'but' && next.joint !== 'start';
    const isClosed = mention.pieces.some(
      ({ role, start }) =>
        role === 'verb' &&
        start > mention.head.start &&
        start < next.head.start &&
        start < next.pieces[0].start,
    );
    if (!isJoined || isClosed || mention.places.length > 0 || next.isPresent !== mention.isPresent) continue;
    if (next.joint === 'explains' || !standsAlone(next))
      mention.places = next.places.filter(({ start }) => start > next.head.start);
  }
  mentions.forEach((mention, at) => {
    const last = mentions[at - 1];
    if (!last || !inOneSentence(last, mention) || mention.places.some(({ side }) => side)) return;
    const isAttached = mention.joint === 'with' || mention.joint === 'explains';
    const leads = (start: number): boolean =>
      last.findings.length === 0 ||
      last.pieces.some(
        (piece) =>
          /^(?:verb|joint)$/.test(piece.role) && piece.start > start && piece.start <= last.head.start,
      );
    const twin = mentions[at - 2];
    const isPair = isAttached && twin && inOneSentence(twin, last) && twin.findings[0] === last.findings[0];
    const lent = [...(isPair ? twin.places : []), ...last.places].filter(
      ({ start }) => isAttached || leads(start),
    );
    mention.places =
      mention.places.length === 0
        ? lent
        : [...lent.filter(({ site, start }) => !site && leads(start)), ...mention.places];
  });
}

/** "7 mm in the lingula and 4 mm in the right lower lobe" are two lesions. */
function splitBySize(mention: Mention, text: string): Mention[] {
  const sizes = mention.facts.filter(isSize);
  const cuts = sizes.slice(1).map((size, at) => {
    const from = sizes[at].end;
    const joints = [...text.slice(from, size.start).matchAll(/\band\b|[,;]/g)];
    return from + ((joints.findLast(([word]) => word === 'and') ?? joints.at(-1))?.index ?? NaN);
  });
  if (cuts.length === 0) return [mention];
  const bounds = [-1, ...cuts, Infinity];
  const parts = sizes.map((size, at) => {
    const isIn = ({ start }: { start: number }): boolean => start > bounds[at] && start <= bounds[at + 1];
    const facts = mention.facts.filter(
      (fact) => isIn(fact) || (fact.attribute !== SIZE && fact.start <= mention.head.start),
    );
    return { ...mention, facts, places: mention.places.filter(isIn) };
  });
  if (parts.every(({ places }) => places.length > 0)) return parts;
  // "Two nodules of 4 mm and 6 mm" are two as well; "12 mm long and 5 mm wide" is one.
  const isSeveral =
    /(?:[^s]s|i)$/.test(mention.head.text) &&
    !cuts.some(Number.isNaN) &&
    !/\b(?:axis|long|wide|deep|thick)/.test(text.slice(sizes[0].start, mention.context.end));
  const withOnly = (size: Mention['facts'][number]): Mention => ({
    ...mention,
    facts: mention.facts.filter((fact) => fact.attribute !== SIZE || fact === size),
  });
  return isSeveral ? sizes.map(withOnly) : [withOnly(sizes[0])];
}

/** In "a 3 cm mass with a dilated duct (6 mm)" the reader gives both sizes to the mass. */
function handOnSizes(mentions: Mention[]): void {
  mentions.forEach((mention, at) => {
    const main = mentions[at - 1];
    if (!main || !inOneSentence(main, mention) || mention.facts.some(isSize)) return;
    const sizes = main.facts.filter(isSize);
    const later = sizes
      .slice(1)
      .filter(({ start }) => start > mention.head.start && sizes[0].start < mention.head.start);
    main.facts = main.facts.filter((fact) => !later.includes(fact));
    mention.facts.push(...later);
  });
}

/** A denial also covers what would have explained it, and what a dash lists before it. */
function shareDenials(mentions: Mention[], text: string): void {
  mentions.forEach((mention, at) => {
    const last = mentions[at - 1];
    if (!last || !inOneSentence(last, mention)) return;
    if (mention.joint === 'explains' && !last.isPresent && last.head.role !== 'normal')
      mention.isPresent = false;
    const isListed =
      /\s-\s/.test(text.slice(last.head.end, mention.head.start)) && !hasRole(last.pieces, 'verb', 'size');
    if (isListed && !mention.isPresent && hasRole(mention.pieces, 'verb')) last.isPresent = false;
  });
}

/** "Enlarged hilar (15 mm) and subcarinal (22 mm) nodes" names its finding last. */
function shareNodes(mentions: Mention[]): void {
  for (let at = mentions.length - 2; at >= 0; at--) {
    const [mention, next] = [mentions[at], mentions[at + 1]];
    const isOpen =
      String(mention.findings) === 'enlargement' &&
      mention.facts.some(isSize) &&
      !hasRole(mention.pieces, 'verb');
    const isNamedNext =
      next.findings[0] === 'lymph node' && (!hasSite(next) || next.head.text.startsWith('enlarge'));
    if (!isOpen || !isNamedNext || !inOneSentence(mention, next)) continue;
    mention.findings = next.findings;
    if (!hasSite(next)) next.findings = [];
  }
}

/** One mention for each thing, with all that its sentence says of it. */
export function linkMentions(mentions: Mention[], text: string, lexicon: Lexicon): Mention[] {
  shareDenials(mentions, text);
  shareNodes(mentions);
  const kept: Mention[] = [];
  for (const mention of mentions) {
    const last = kept.at(-1);
    if (!last || !folds(last, mention, lexicon)) kept.push(mention);
  }
  handOnSizes(kept);
  sharePlaces(kept);
  return kept.flatMap((mention) => splitBySize(mention, text));
}

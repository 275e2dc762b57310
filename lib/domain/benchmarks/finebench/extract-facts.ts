import { groupBy } from '@/lib/domain/group-by';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { withoutMarkup } from '@/lib/domain/lexicon/sentences';
import type { Span } from '@/lib/domain/lexicon/words';
import type { Report } from '../delta/change-event';
import { SECTIONS, type ReportSpan } from '../delta/reading/statements';
import {
  canHold,
  homeOf,
  HOMES,
  kindNamed,
  kindOf,
  LYMPHADENOPATHY,
  SMALL_NODE,
  type Kind,
} from './catalogue';
import { linkMentions } from './link-mentions';
import { mentionsIn, VAGUE, type Mention } from './mentions';
import { LOCATION, SIZE, type Observation } from './observation';
import { placesText, tidyPlaces } from './place';
import { forKind, type ReadFact } from './qualifiers';
import { quantityIn, shortAxisOf } from './quantity';
import { PAIRED, type ReadPlace } from './read-places';

const ENLARGED_NODE_MM = 10;
/** A lesion without a site is in the organ last spoken of, if it is one of these. */
const CARRIED_ON = ['lung', 'liver', 'kidney', 'spleen', 'pancreas', 'adrenal', 'thyroid'];

const isPlural = ({ text }: Mention['head']): boolean => /(?:[^siu]s|foci|calculi)$/.test(text);

function isEnlargedNode({ pieces, facts, isPresent }: Mention): boolean {
  const words = pieces.map(({ text }) => text).join(' ');
  if (
    !isPresent ||
    /(?<!\b(?:not?|non|without) (?:\w+ ){0,2})\b(?:enlarge|\w*adeno(?:path|megal)|lap\b|bulky|conglomerat)/.test(
      words,
    )
  )
    return true;
  const written = facts.find(({ attribute }) => attribute === SIZE)?.value ?? '<';
  const size = written.startsWith('<') ? null : quantityIn(written);
  return size !== null && shortAxisOf(size) >= ENLARGED_NODE_MM;
}

/** The kinds that a mention states, each with its places. "Calcified aorta and coronary arteries" states two. */
function kindsOf(
  finding: string,
  mention: Mention,
  organ: string | null,
  lexicon: Lexicon,
): Map<Kind | undefined, ReadPlace[]> {
  const { places, headingSites, head, pieces } = mention;
  const isLesion = lexicon.kindsOf(finding).includes('lesion');
  const tissues = mention.tissues.map((site) => (isLesion && site === 'fissure' ? 'perifissural' : site));
  const { anatomy = null, usuallyIn = null } = lexicon.data.findings[finding] ?? {};
  const sited = places.filter(({ site }) => site !== null);
  const kindIn = (site: string | null): Kind | undefined => kindOf(finding, site, lexicon);
  const first = (sites: (string | null)[]): Kind | undefined =>
    sites.flatMap((site) => (site && kindIn(site)) || []).at(0);

  // A site in the finding's own phrase settles it: "pleural thickening over the right lung".
  const own = sited.filter(({ start, end }) => start <= head.start && head.start - end <= 1);
  const named = groupBy(sited, ({ site }) => kindIn(site));
  named.delete(undefined);
  const isPole = pieces.some(({ text }) => /^(?:poles?|interpolar)$/.test(text)) && headingSites.length === 0;
  const unnamed = sited.length > 0 ? [] : [...headingSites, isPole ? 'kidney' : null, usuallyIn, organ];
  const settled =
    first(finding === 'thickening' || finding === 'enlargement' ? tissues : []) ??
    (named.size > 1 && own.length === 1 && own[0] === sited[0] ? first([own[0].site]) : undefined) ??
    (named.size === 0
      ? (first([anatomy, ...tissues, ...unnamed]) ?? (sited.length > 0 ? undefined : kindIn(null)))
      : undefined);
  const kinds = [...named.keys()];
  // One lesion is of one kind: a nodule on the pleura of a lobe is the lung's.
  const isOne = kinds.length <= 1 || (isLesion && !isPlural(head));
  if (settled || isOne)
    return new Map([[settled ?? kinds.find((kind) => kind?.sites[0] === 'lung') ?? kinds.at(0), places]]);
  return named;
}

/** A space, or "of the". */
const JOINED_GAPS = [0, 1, ' of the '.length];

function runsOf(words: Span[]): Span[] {
  const runs: Span[] = [];
  for (const { start, end } of words.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && (start < last.end || JOINED_GAPS.includes(start - last.end)))
      last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs;
}

/** The location, once for each run of its words. Of a place in another organ only the side tells. */
function locationOf(kind: Kind | undefined, places: ReadPlace[], lexicon: Lexicon): ReadFact[] {
  const home = homeOf(kind?.name ?? null);
  const fitting = places.filter(
    ({ site }) => !kind || canHold(kind, site, lexicon) || (home === 'lung' && site === 'hilum'),
  );
  const sides =
    fitting.some(({ side }) => side) || !PAIRED.includes(home ?? '')
      ? []
      : places.filter((place) => place.side && !fitting.includes(place));
  const used = [...fitting, ...sides];
  // "On the right, scarring at the apex".
  const bare = used.filter(
    ({ side, site, parts }) =>
      side && parts.length === 0 && (site === null || !fitting.some((one) => one.site === site)),
  );
  const shared = bare.length === 1 ? bare[0].side : null;
  const tidy = tidyPlaces(
    [
      ...fitting.map((place) => ({
        ...place,
        site: place.site === null || HOMES[place.site] === home ? home : place.site,
        side: place.side ?? shared ?? sides.at(0)?.side ?? null,
      })),
      ...sides.map(({ side }) => ({ side, site: home, parts: [] })),
    ],
    lexicon,
  );
  if (tidy.every(({ side, site, parts }) => !side && site === home && parts.length === 0)) return [];
  const value = placesText(tidy);
  return runsOf(used.flatMap(({ words }) => words)).map((span) => ({ attribute: LOCATION, value, ...span }));
}

/** What the finding's own name says, beyond its kind: the catheter in "medical material". */
function namedFacts(finding: string, kind: Kind | undefined, { head, pieces }: Mention): ReadFact[] {
  const fact = (attribute: string, value: string, { start, end }: Span = head): ReadFact[] => [
    { attribute, value, start, end },
  ];
  if (kind?.name === 'medical material') return finding === 'device' ? [] : fact('device', finding);
  const beside = pieces.find(({ text }) => /^para ?o?esophageal/.test(text));
  if (kind?.name === 'hiatal hernia') return beside ? fact('type', 'paraesophageal', beside) : [];
  const isGeneral = [...VAGUE, 'nodule', 'mass', 'collection', 'cavity'].includes(finding);
  const word = pieces.find(
    (piece) => piece.role === 'term' && piece.terms.some(({ name }) => name === finding),
  );
  return kind?.asks.some((name) => name.endsWith('diagnosis')) && !isGeneral
    ? fact('diagnosis', finding, word)
    : [];
}

/** Under "Gallbladder:", what could be anywhere is in the gallbladder. */
function withHeading(
  kind: Kind | undefined,
  places: ReadPlace[],
  { headingSites, head }: Mention,
): ReadPlace[] {
  if (kind?.sites.length !== 0 || headingSites.length !== 1 || places.some(({ site }) => site)) return places;
  const unplaced = { side: null, parts: [], words: [head], start: head.start, end: head.end };
  return (places.length > 0 ? places : [unplaced]).map((place) => ({ ...place, site: headingSites[0] }));
}

function observeSection(written: string, section: keyof Report, lexicon: Lexicon): Observation[] {
  const text = withoutMarkup(written);
  const spanOf = ({ start, end }: Span): ReportSpan => ({ section, start, end });
  let organ: string | null = null;
  return linkMentions(mentionsIn(text, lexicon), text, lexicon).flatMap((mention) => {
    const site = mention.places.find((place) => place.site)?.site;
    const before = CARRIED_ON.includes(organ ?? '') ? organ : null;
    organ = site ? lexicon.organOf(site) : mention.headingSites.length > 0 ? null : organ;
    return mention.findings.flatMap((finding) =>
      [
        ...kindsOf(finding, mention, lexicon.kindsOf(finding).includes('lesion') ? before : null, lexicon),
      ].flatMap(([found, places]) => {
        const kind =
          found?.name === LYMPHADENOPATHY && !isEnlargedNode(mention) ? kindNamed(SMALL_NODE) : found;
        const where = site ?? lexicon.data.findings[finding]?.anatomy ?? mention.headingSites.at(0);
        if (!kind && (!mention.isPresent || finding === 'gas' || (!where && VAGUE.includes(finding))))
          return [];
        const isNamed = lexicon.data.findings[finding]?.anatomy !== undefined;
        const facts = [
          mention.facts.map((fact) => forKind(kind, fact)),
          namedFacts(finding, kind, mention),
        ].flat();
        const distinct = facts.filter(
          (fact, at) =>
            facts.findIndex((other) => other.attribute === fact.attribute && other.value === fact.value) ===
            at,
        );
        const location = locationOf(kind, withHeading(kind, places, mention), lexicon);
        return {
          finding: kind?.name ?? (where && !isNamed ? `${lexicon.organOf(where)} ${finding}` : finding),
          isPresent: mention.isPresent,
          isHedged: mention.isHedged,
          isPlural: isPlural(mention.head),
          span: spanOf(mention.head),
          context: spanOf(mention.context),
          facts: [...location, ...distinct].map(({ attribute, value, ...span }) => ({
            attribute,
            value,
            span: spanOf(span),
          })),
        };
      }),
    );
  });
}

/** The built-in engine: every finding that a report affirms or denies, with its attributes, in order. */
export const extractFacts = (report: Report, lexicon: Lexicon): Observation[] =>
  SECTIONS.flatMap((section) => observeSection(report[section], section, lexicon));

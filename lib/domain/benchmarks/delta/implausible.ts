import { describe, namesOf, type Description } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { ChangeEvent } from './change-event';
import { extractEvents } from './extract-events';
import { isRepeatOf } from './same-lesion';

/** By the lexicon's names. A finding that is a kind of one of these is as lasting. */
const LASTING = [
  'emphysema',
  'honeycombing',
  'fibrosis',
  'calcification',
  'atherosclerosis',
  'cirrhosis',
  'degenerative change',
  'bone island',
];

function impossibleSite({ terms }: Description, lexicon: Lexicon): string | null {
  const sides = new Set(namesOf(terms, 'side'));
  const sites = namesOf(terms, 'anatomy').filter((site) => lexicon.organOf(site) !== site);
  if (sides.size !== 1 || sites.length !== 1 || sides.has('bilateral')) return null;
  const { side } = lexicon.data.anatomy[sites[0]];
  return side && !sides.has(side) ? `The ${sites[0]} is on the ${side}.` : null;
}

function lasting({ type }: ChangeEvent, { finding }: Description, lexicon: Lexicon): string | null {
  if (type !== 'RESOLVED' || !finding) return null;
  const kind = lexicon.kindsOf(finding).find((name) => LASTING.includes(name));
  return kind ? `It is rare for ${kind} to resolve.` : null;
}

function ownWords({ type, text }: ChangeEvent, lexicon: Lexicon): string | null {
  const said = extractEvents({ findings: text, impression: '' }, lexicon).events.map((event) => event.type);
  return said.length > 0 && !said.includes(type) ? `Its own words say ${said[0].toLowerCase()}.` : null;
}

/** A patient can have several nodules in one lobe, each with its own course. */
function isOneThing(a: Description, b: Description, lexicon: Lexicon): boolean {
  if (a.tokens.toSorted().join() === b.tokens.toSorted().join()) return true;
  if (!a.finding || a.finding === 'lymph node' || lexicon.kindsOf(a.finding).includes('lesion')) return false;
  return a.side === b.side && a.sites.join() === b.sites.join() && isRepeatOf(a, b, lexicon);
}

/** For each event, what speaks against it without a look at the scans. None of it proves an error. */
export function implausibilities(events: readonly ChangeEvent[], lexicon: Lexicon): string[][] {
  const described = events.map(({ text }) => describe(text, lexicon));
  return events.map((event, at) => {
    const rival = events.find(
      ({ type }, other) => type !== event.type && isOneThing(described[at], described[other], lexicon),
    );
    return [
      impossibleSite(described[at], lexicon),
      lasting(event, described[at], lexicon),
      ownWords(event, lexicon),
      rival ? `The same list also calls it ${rival.type.toLowerCase()}.` : null,
    ].filter((reason) => reason !== null);
  });
}

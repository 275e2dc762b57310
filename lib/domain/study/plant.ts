import type { ChangeEvent, ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { inOrderOf, lot } from './draw';
import type { ContentOf } from './item';
import type { PlantedError, PlantKind } from './planted';
import { clausesOf, editClauses, isAbout, swapWords, wordsOf } from './report-clauses';

/** A case's own report and events, each with the id of its version. */
export interface Bed {
  number: number;
  report: { id: string; content: ContentOf<'report'> } | null;
  events: { id: string; content: ContentOf<'events'> } | null;
}

const GROWING: [string, string][] = [
  ['increased', 'decreased'],
  ['increase', 'decrease'],
  ['increasing', 'decreasing'],
  ['grown', 'shrunk'],
  ['grew', 'shrank'],
  ['growth', 'shrinkage'],
  ['larger', 'smaller'],
  ['progressed', 'regressed'],
  ['progression', 'regression'],
  ['worsened', 'improved'],
];
const SIZE = /\d+(?:[.,]\d+)?(?=\s?[mc]m\b)/g;
const THEN_AND_NOW = /(from )(\d[\d.,x× ]*(?:[mc]m)?)( to )(\d[\d.,x× ]*[mc]m)/;

interface Alteration {
  clause(text: string): string;
  /** Null drops the event. */
  event: ChangeEvent | null;
}

function wrongSide(event: ChangeEvent, all: ChangeEvent[]): Alteration | null {
  const words = wordsOf(event.text);
  const clause = (text: string): string => swapWords(text, [['left', 'right']]);
  const text = clause(event.text);
  // A left middle lobe needs no looking to catch, and a finding that both sides have would be no error.
  const isUnfit = words.some((word) => /^(middle|lingula|bilateral|both)/.test(word));
  const isOneSided = words.includes('left') !== words.includes('right');
  const isMirrored = all.some(
    (other) => other.type === event.type && other !== event && isAbout(other.text, text),
  );
  return isOneSided && !isUnfit && !isMirrored ? { clause, event: { ...event, text } } : null;
}

function wrongDirection({ type, text }: ChangeEvent): Alteration | null {
  if (type !== 'INCREASED' && type !== 'DECREASED') return null;
  const clause = (said: string): string =>
    swapWords(said, GROWING).replace(THEN_AND_NOW, (_, from, then: string, to, now: string) =>
      /m$/.test(then)
        ? from + now + to + then
        : `${from}${now.slice(0, -2).trim()}${to}${then} ${now.slice(-2)}`,
    );
  return { clause, event: { type: type === 'INCREASED' ? 'DECREASED' : 'INCREASED', text: clause(text) } };
}

/** Doubles the latest size, or halves one that fell, so that the direction stays as it was. */
function wrongSize(event: ChangeEvent, clauses: string[]): Alteration | null {
  const valueOf = (written: string): number => Number(written.replace(',', '.'));
  const sizes = [event.text, ...clauses].map((text) => text.match(SIZE)).find(Boolean) ?? [];
  const size = inOrderOf(sizes, valueOf).at(event.type === 'DECREASED' ? 0 : -1);
  if (!size) return null;
  const decimals = size.split(/[.,]/)[1]?.length ?? 0;
  const wrong = (valueOf(size) * (event.type === 'DECREASED' ? 0.5 : 2)).toFixed(decimals);
  const clause = (text: string): string =>
    text.replace(SIZE, (found) => (found === size ? wrong.replace('.', /,/.test(size) ? ',' : '.') : found));
  return { clause, event: { ...event, text: clause(event.text) } };
}

function alteration(
  kind: PlantKind,
  event: ChangeEvent,
  all: ChangeEvent[],
  clauses: string[],
): Alteration | null {
  if (kind === 'side') return wrongSide(event, all);
  if (kind === 'direction') return wrongDirection(event);
  if (kind === 'size') return wrongSize(event, clauses);
  return event.type === 'STABLE' ? null : { clause: () => '', event: null };
}

/** For a report that comes without events. */
function statedType(clause: string): ChangeType {
  const words = wordsOf(clause);
  if (GROWING.some(([up]) => words.includes(up))) return 'INCREASED';
  if (GROWING.some(([, down]) => words.includes(down))) return 'DECREASED';
  return words.includes('new') || words.includes('newly') ? 'NEW' : 'STABLE';
}

function plantAt(
  { report, events }: Bed,
  kind: PlantKind,
  all: ChangeEvent[],
  place: number,
): PlantedError | null {
  const event = all[place];
  const about = [report?.content.findings, report?.content.impression]
    .flatMap((section) => clausesOf(section ?? ''))
    .filter((clause) => isAbout(clause, event.text));
  const altered = alteration(kind, event, all, about);
  if (!altered) return null;
  const shown: PlantedError['shown'] = {};
  const clause = about.find((text) => altered.clause(text) !== text);
  if (report) {
    const [findings, impression] = [report.content.findings, report.content.impression].map((section) =>
      editClauses(section, (text) => (isAbout(text, event.text) ? altered.clause(text) : text)),
    );
    // A report that disagrees with its events, or has lost a section, would look tampered with.
    if (!clause || !findings || (report.content.impression && !impression)) return null;
    shown[report.id] = { ...report.content, findings, impression };
  }
  const isEventAltered = altered.event?.text !== event.text || altered.event.type !== event.type;
  if (events && isEventAltered) {
    const list = all.flatMap((other) => (other === event ? (altered.event ?? []) : other));
    shown[events.id] = { ...events.content, events: list };
  }
  if (Object.keys(shown).length === 0) return null;
  const inWords = (one: ChangeEvent | null): string => (one ? `${one.type}: ${one.text}` : '');
  return {
    format: 1,
    kind,
    before: clause ?? inWords(event),
    after: clause ? altered.clause(clause) : inWords(altered.event),
    eventPlace: events && isEventAltered && altered.event ? place : null,
    shown,
  };
}

/** Puts one error into one finding, in the report and its events alike. Null where the text offers no place. */
export function plantError(seed: number, bed: Bed, kind: PlantKind): PlantedError | null {
  const all =
    bed.events?.content.events ??
    clausesOf(bed.report?.content.findings ?? '').map((text) => ({ type: statedType(text), text }));
  for (const place of inOrderOf([...all.keys()], (at) => lot(seed, 'plant', bed.number, at))) {
    const planted = plantAt(bed, kind, all, place);
    if (planted) return planted;
  }
  return null;
}

/** Up to `count` errors by case number, in the first beds that take them. The kinds take turns. */
export function plantErrors(
  seed: number,
  beds: Bed[],
  kinds: PlantKind[],
  count: number,
): Map<number, PlantedError> {
  const errors = new Map<number, PlantedError>();
  const turns = [...kinds];
  for (let kind; errors.size < count && (kind = turns.shift());) {
    for (const bed of beds) {
      const planted = errors.has(bed.number) ? null : plantError(seed, bed, kind);
      if (!planted) continue;
      errors.set(bed.number, planted);
      turns.push(kind);
      break;
    }
  }
  return errors;
}

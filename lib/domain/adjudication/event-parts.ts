import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { contentWords } from '@/lib/domain/curation/words';
import { REJECTION_LABELS, type AddedEvent, type ValueOf } from '@/lib/domain/study/response';
import type { Part } from './part';

type Events = ValueOf<'events'>;

const nameOf = ({ type, text }: Pick<AddedEvent, 'type' | 'text'>): string => `${type}: ${text}`;
const gistOf = ({ type, text }: Pick<AddedEvent, 'type' | 'text'>): string =>
  `${type} ${contentWords(text).sort().join(' ')}`;

/** The listed event as the read leaves it; null where it was rejected. */
export function eventAfter(original: ChangeEvent, place: number, value: Events): ChangeEvent | null {
  const judged = value.verdicts[place];
  if (judged?.verdict === 'corrected') return { type: judged.type, text: judged.text };
  return judged?.verdict === 'rejected' ? null : original;
}

function withEntry<Entry>(
  record: Record<string, Entry> | undefined,
  place: number,
  entry?: Entry,
): Record<string, Entry> {
  const others = Object.entries(record ?? {}).filter(([key]) => key !== String(place));
  return Object.fromEntries(entry === undefined ? others : [...others, [place, entry]]);
}

function listedPart(original: ChangeEvent, place: number): Part<Events> {
  const gist = (value: Events): string | null => {
    const event = eventAfter(original, place, value);
    return event && gistOf(event);
  };
  return {
    key: `event${place + 1}`,
    label: nameOf(original),
    said({ verdicts }) {
      const judged = verdicts[place];
      if (!judged) return null;
      if (judged.verdict === 'corrected') return `Corrected to ${nameOf(judged)}`;
      if (judged.verdict === 'accepted') return 'Accepted';
      return judged.reason ? `Rejected: ${REJECTION_LABELS[judged.reason]}` : 'Rejected';
    },
    agree: (a, b) => gist(a) === gist(b),
    take: (into, from) => ({
      ...into,
      verdicts: withEntry(into.verdicts, place, from.verdicts[place]),
      evidence: withEntry(into.evidence, place, from.evidence?.[place]),
    }),
    evidence: (value) => value.evidence?.[place],
  };
}

function addedPart([gist, example]: [string, AddedEvent], place: number): Part<Events> {
  const find = (value: Events): AddedEvent | undefined => value.added.find((event) => gistOf(event) === gist);
  return {
    key: `addedEvent${place + 1}`,
    label: nameOf(example),
    said(value) {
      const event = find(value);
      return !event ? 'Not added' : event.source === 'deltamed' ? 'Added from DeltaMed' : 'Added';
    },
    isAbsent: (value) => !find(value),
    agree: (a, b) => !find(a) === !find(b),
    take(into, from) {
      const event = find(from);
      return {
        ...into,
        added: [...into.added.filter((other) => gistOf(other) !== gist), ...(event ? [event] : [])],
      };
    },
    evidence: (value) => find(value)?.evidence,
  };
}

/** One part for each listed event, and one for each event that any reader added. */
export function eventParts(listed: ChangeEvent[], values: Events[]): Part<Events>[] {
  const added = new Map(
    values.flatMap((value) => value.added.map((event) => [gistOf(event), event] as const)),
  );
  return [...listed.map(listedPart), ...[...added].map(addedPart)];
}

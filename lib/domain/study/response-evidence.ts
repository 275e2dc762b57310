import type { Evidence } from '@/lib/domain/measurement/evidence';
import { QUESTION_KINDS, type Question } from './item';
import type { ResponseValue, ValueOf } from './response';

const isAnswer = (value: ResponseValue | null): value is ValueOf<Question['kind']> =>
  QUESTION_KINDS.some((kind) => kind === value?.kind);

/** The evidence of each part of a response that has any, by the part's name in `responseFields`. */
export function evidenceByField(value: ResponseValue | null): Record<string, Evidence[]> {
  const parts: [string, Evidence[] | undefined][] = [];
  if (isAnswer(value)) parts.push(['answer', value.evidence]);
  if (value?.kind === 'events') {
    for (const [place, list] of Object.entries(value.evidence ?? {}))
      parts.push([`event${Number(place) + 1}`, list]);
    value.added.forEach((event, place) => parts.push([`addedEvent${place + 1}`, event.evidence]));
  }
  return Object.fromEntries(parts.flatMap(([field, list]) => (list?.length ? [[field, list]] : [])));
}

/** The response with one part's evidence replaced. Unchanged if it has no such part. */
export function withEvidence(value: ResponseValue, field: string, list: Evidence[]): ResponseValue {
  const evidence = list.length > 0 ? list : undefined;
  if (isAnswer(value)) return field === 'answer' ? { ...value, evidence } : value;
  const [, part, number] = /^(event|addedEvent)(\d+)$/.exec(field) ?? [];
  if (value.kind !== 'events' || !part) return value;
  const place = Number(number) - 1;
  if (part === 'addedEvent')
    return {
      ...value,
      added: value.added.map((event, at) => (at === place ? { ...event, evidence } : event)),
    };
  const others = Object.entries(value.evidence ?? {}).filter(([key]) => key !== String(place));
  return { ...value, evidence: Object.fromEntries(evidence ? [...others, [place, evidence]] : others) };
}

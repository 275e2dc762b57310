import { goldAccuracy, markAgainstGold } from '@/lib/domain/study/gold';
import { isCaught, type PlantedError } from '@/lib/domain/study/planted';
import type { ResponseValue } from '@/lib/domain/study/response';
import { answersOf, type JudgedItem } from './answers';
import type { Field } from './fields';
import type { Findings, Read } from './study-data';

/** The latest revision of a response before DeltaMed, or the latest after it. */
export type StoredResponse = [itemVersionId: string, aided: boolean, value: ResponseValue];

export interface ReadSources {
  rubric: Field[];
  /** By item version. */
  items: Map<string, JudgedItem>;
  responses: StoredResponse[];
  gold: Record<string, ResponseValue> | null;
  planted: PlantedError | null;
}

/** The answers that count are the locked unaided ones where the reader saw DeltaMed afterwards, and else the last. */
export function findingsOf(read: Read, { rubric, items, responses, gold, planted }: ReadSources): Findings {
  const unaided = new Map<string, ResponseValue>();
  for (const [id, aided, value] of responses) if (!aided) unaided.set(id, value);
  const last = unaided.size === responses.length ? unaided : new Map(unaided);
  for (const [id, aided, value] of responses) if (aided) last.set(id, value);

  const withItems = (values: Map<string, ResponseValue>): [JudgedItem, ResponseValue][] => {
    const pairs: [JudgedItem, ResponseValue][] = [];
    for (const [id, item] of items) {
      const value = values.get(id);
      if (value) pairs.push([item, value]);
    }
    return pairs;
  };
  const counted = read.deltaMed === 'after' ? unaided : last;
  const given = withItems(counted);
  const marks = Object.entries((read.purpose === 'gold' && gold) || {}).flatMap(([id, expected]) => {
    const [item, value] = [items.get(id), counted.get(id)];
    if (!item || value?.kind !== expected.kind) return [];
    const rubricItems = rubric.flatMap((field) => field.rubric ?? []);
    return {
      subject: item.subject,
      ...goldAccuracy(markAgainstGold(item.content, rubricItems, expected, value)),
    };
  });
  const { ratings, eventLists } = answersOf(read, rubric, given);
  return {
    ratings,
    eventLists,
    responseCount: given.filter(([, value]) => !('bulk' in value && value.bulk)).length,
    revised: read.deltaMed === 'after' ? answersOf(read, rubric, withItems(last)) : null,
    gold: marks,
    planted: planted && { kind: planted.kind, caught: isCaught(planted, Object.fromEntries(counted)) },
  };
}

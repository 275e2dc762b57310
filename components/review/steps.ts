import type { ItemKind } from '@/lib/domain/study/item';
import type { LiveItem } from './use-live-items';

const STEP_OF: Record<ItemKind, string> = {
  report: 'Report',
  events: 'Events',
  finebench: 'Questions',
  spatialvqa: 'Questions',
  tumorvqa: 'Questions',
};

export interface Step {
  name: string;
  items: LiveItem[];
}

export const isDone = (step: Step): boolean => step.items.every((item) => item.toDo.length === 0);

const letter = (place: number): string => (place < 26 ? String.fromCharCode(65 + place) : String(place + 1));

/** The steps that this case has, in the order of its items. Several reports, or lists of events, get a step each. */
export function stepsOf(items: LiveItem[]): Step[] {
  const names = [...new Set(items.map(({ content }) => STEP_OF[content.kind]))];
  return names.flatMap((name) => {
    const alike = items.filter(({ content }) => STEP_OF[content.kind] === name);
    if (alike.length === 1 || 'question' in alike[0].content) return { name, items: alike };
    return alike.map((item, place) => ({ name: `${name} ${letter(place)}`, items: [item] }));
  });
}

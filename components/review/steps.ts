import type { ItemKind } from '@/lib/domain/study/item';
import type { LiveItem } from './use-live-items';

const STEP_OF: Record<ItemKind, string> = {
  report: 'Report',
  events: 'Events',
  finebench: 'Questions',
  spatialvqa: 'Questions',
};

export interface Step {
  name: string;
  items: LiveItem[];
}

/** The steps that this case has, in the order of its items. */
export function stepsOf(items: LiveItem[]): Step[] {
  const names = [...new Set(items.map(({ content }) => STEP_OF[content.kind]))];
  return names.map((name) => ({
    name,
    items: items.filter(({ content }) => STEP_OF[content.kind] === name),
  }));
}

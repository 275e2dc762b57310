import type { ChangeEvent, ChangeType, Report } from '../../benchmarks/delta/change-event';
import { extractEvents } from '../../benchmarks/delta/extract-events';
import type { DeltaMedEvent, DeltaMedResult } from '../result';

/** `unchecked`: the compact model does not look for this, or did not assess the pair. */
export type Support = 'agrees' | 'differs' | 'notFound' | 'unchecked';

export interface CheckedEvent extends ChangeEvent {
  support: Support;
  /** The compact model's event for the same lesion. */
  partner: DeltaMedEvent | null;
}

export interface CrossCheck {
  events: CheckedEvent[];
  /** Changes that only the compact model found. */
  unmentioned: DeltaMedEvent[];
}

const LESION = /\b(nodul\w*|mass(es)?)\b/i;
const LUNG = /\b(lungs?|pulmonary|(upper|middle|lower) (lobe|zone)s?|lingula\w*|subpleural)\b/i;

/** The two sections under the headings that the model was trained to write. Text without them is all findings. */
export function sectionsOf(text: string): Report {
  const [findings, ...impression] = text
    .replace(/^\s*Difference Findings:/, '')
    .split('Difference Impression:');
  return { findings: findings.trim(), impression: impression.join(' ').trim() };
}

/** Pairs by side, since a report names lobes and the compact model zones. Agreeing types are paired first. */
export function crossCheck(
  report: Report,
  compact: Pick<DeltaMedResult, 'events' | 'outOfScope'>,
): CrossCheck {
  const written = extractEvents(report).events;
  const checkable = written.filter(({ text }) => !compact.outOfScope && LESION.test(text) && LUNG.test(text));
  const partners = new Map<ChangeEvent, DeltaMedEvent>();
  const free = new Set(compact.events);
  for (const fits of [(a: ChangeType, b: ChangeType) => a === b, () => true]) {
    for (const event of checkable.filter((one) => !partners.has(one))) {
      const otherSide = event.side === 'left' ? 'right' : event.side === 'right' ? 'left' : undefined;
      const partner = [...free].find(({ type, side }) => side !== otherSide && fits(type, event.type));
      if (!partner) continue;
      partners.set(event, partner);
      free.delete(partner);
    }
  }
  const events = written.map((event): CheckedEvent => {
    const partner = partners.get(event) ?? null;
    const alone = checkable.includes(event) ? 'notFound' : 'unchecked';
    const support = partner ? (partner.type === event.type ? 'agrees' : 'differs') : alone;
    return { type: event.type, text: event.text, support, partner };
  });
  return { events, unmentioned: [...free].filter(({ type }) => type !== 'STABLE') };
}

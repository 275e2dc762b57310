import type { ChangeEvent, ChangeType, Report } from '../../benchmarks/delta/change-event';
import { extractEvents, type ExtractedEvent } from '../../benchmarks/delta/extract-events';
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
const MASS = /\bmass(es)?\b/i;
/** A mass is over 30 mm on its long axis. A lesion under half of that is not the one that is meant. */
const SMALLEST_MASS_MM = 15;

function couldBe(written: ExtractedEvent, { side, baseline, followup }: DeltaMedEvent): boolean {
  const otherSide = written.side === 'left' ? 'right' : written.side === 'right' ? 'left' : undefined;
  const largestMm = Math.max(baseline?.diameterMm ?? 0, followup?.diameterMm ?? 0);
  return side !== otherSide && (largestMm >= SMALLEST_MASS_MM || !MASS.test(written.text));
}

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
      const partner = [...free].find((found) => couldBe(event, found) && fits(found.type, event.type));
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

import { TIMEPOINTS } from '../imaging/volume';
import { oneDecimal } from './describe';
import type { Evidence } from './evidence';
import { sizeOf, tenths } from './growth';

const MOST_TARGETS = 5;

export interface RecistSuggestion {
  response: 'progressive disease' | 'partial response' | 'stable disease' | null;
  reason: string;
}

/**
 * The target response, over the lesions that have a long axis on both of the case's own scans. With two dates the
 * baseline is also the smallest sum. Null while there is no such lesion.
 */
export function suggestRecist(lesions: Evidence[]): RecistSuggestion | null {
  const sized = lesions.map((lesion) =>
    TIMEPOINTS.map((timepoint) =>
      lesion[timepoint]?.otherScan ? undefined : sizeOf(lesion[timepoint]).longMm,
    ),
  );
  const targets = sized.filter((axes) => !axes.includes(undefined));
  if (targets.length === 0) return null;
  if (targets.length > MOST_TARGETS) return { response: null, reason: 'it allows at most five targets' };
  const [from, to] = [0, 1].map((date) => targets.reduce((sum, axes) => sum + tenths(axes[date] ?? 0), 0));
  const lone = sized.filter((axes) => axes.filter((mm) => mm === undefined).length === 1).length;
  const leftOut =
    lone > 0 ? `; ${lone} measured on one date only left out, and a new lesion is progression` : '';
  const count = targets.length === 1 ? '1 target' : `${targets.length} targets`;
  const reason = `the sum of ${count} went from ${oneDecimal(from / 10)} to ${oneDecimal(to / 10)} mm${leftOut}`;
  if (10 * to >= 12 * from && to - from >= 50) return { response: 'progressive disease', reason };
  return { response: 10 * to <= 7 * from ? 'partial response' : 'stable disease', reason };
}

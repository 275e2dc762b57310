import type { ReactNode } from 'react';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';

/** In the model card's figures, most changes below this were wrong. */
const DOUBTFUL_BELOW = 0.7;

const size = (lesion: DeltaMedEvent['baseline']): string =>
  lesion ? `${lesion.diameterMm.toFixed(0)} mm` : 'absent';

/** Such as "7 mm → 12 mm · 98%". Never 100%: no calibration supports that. */
export function EventFigures({ event }: { event: DeltaMedEvent }): ReactNode {
  const percent = Math.min(99, Math.round(100 * event.confidence));
  return (
    <span className="text-quiet text-xs tabular-nums">
      {size(event.baseline)} → {size(event.followup)} ·{' '}
      <span title="The model's confidence, calibrated on pasted lesions">{percent}%</span>
      {percent < 100 * DOUBTFUL_BELOW && <span className="text-warn"> doubtful</span>}
    </span>
  );
}

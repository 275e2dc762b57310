import { TIMEPOINT_LABELS, TIMEPOINTS } from '../imaging/volume';
import type { Evidence, Figure } from './evidence';
import { tenths, type Change } from './growth';

export const oneDecimal = (value: number): string => (tenths(value) / 10).toFixed(1);
const whole = (value: number): string => String(Math.round(value) || 0).replace('-', '−');
const signed = (text: string): string => (text.startsWith('-') ? text.replace('-', '−') : `+${text}`);

export function describeFigure(figure: Figure): string {
  switch (figure.tool) {
    case 'point':
      return 'marked';
    case 'length':
      return `${oneDecimal(figure.lengthMm)} mm`;
    case 'axes':
      return `${oneDecimal(figure.longMm)} × ${oneDecimal(figure.shortMm)} mm`;
    case 'ellipse':
      return `${whole(figure.meanHu)} ± ${whole(figure.sdHu)} HU`;
    case 'volume':
      return `${whole(figure.volumeMm3)} mm³, ${oneDecimal(figure.longMm)} × ${oneDecimal(figure.shortMm)} mm`;
  }
}

function describeDifference({ measure, from, to }: Change): string {
  if (measure === 'meanHu') return `${signed(String(Math.round(to) - Math.round(from)))} HU`;
  const share = from > 0 ? ` (${signed(String(Math.round(100 * (to / from - 1))))}%)` : '';
  if (measure === 'volumeMm3') return `${signed(String(Math.round(to) - Math.round(from)))} mm³${share}`;
  const mm = signed(((tenths(to) - tenths(from)) / 10).toFixed(1));
  return `${mm} mm${measure === 'meanMm' ? ' mean' : ''}${share}`;
}

export function describeChange(change: Change): string {
  const { doublingDays: days } = change;
  const time =
    days === null ? '' : `, volume ${days > 0 ? 'doubles' : 'halves'} in ${whole(Math.abs(days))} days`;
  return describeDifference(change) + time;
}

/** One line, for a table or an export. */
export function describeEvidence(evidence: Evidence): string {
  const dates = TIMEPOINTS.flatMap((timepoint) => {
    const measurement = evidence[timepoint];
    if (!measurement) return [];
    const scan = measurement.otherScan ? ' (another scan)' : '';
    const method = measurement.tool === 'volume' ? ' (automatic)' : '';
    return [`${TIMEPOINT_LABELS[timepoint].toLowerCase()}${scan} ${describeFigure(measurement)}${method}`];
  });
  return `Lesion ${evidence.number}${evidence.source === 'deltamed' ? ' (DeltaMed)' : ''}: ${dates.join('; ')}`;
}

import type { ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import type { DemoFault } from '@/lib/domain/demo/story';
import { millimetres } from '@/lib/domain/demo/stories/questions';
import type { CaseText } from './case-text';
import { inOrderOf, lot } from './draw';
import type { Truth } from './simulated-response';

interface Nodule {
  site: string;
  type: ChangeType;
  baselineMm: number;
  followupMm: number;
}

const SITES = ['right upper lobe', 'right lower lobe', 'left upper lobe', 'left lower lobe'];
const CHANGES: ChangeType[][] = [
  ['INCREASED', 'NEW', 'STABLE'],
  ['DECREASED', 'RESOLVED'],
  ['INCREASED', 'STABLE'],
  ['DECREASED', 'STABLE', 'RESOLVED'],
  ['INCREASED', 'NEW'],
];

function nodulesOf(index: number): Nodule[] {
  const sites = inOrderOf(SITES, (site) => lot(index, site));
  return CHANGES[index % CHANGES.length].map((type, place) => {
    const [small, step] = [5 + (lot(index, 'size', place) % 14), 2 + (lot(index, 'step', place) % 7)];
    const [baselineMm, followupMm] = {
      NEW: [0, small],
      RESOLVED: [small, 0],
      INCREASED: [small, small + step],
      DECREASED: [small + step, small],
      STABLE: [small, small],
    }[type];
    return { site: sites[place], type, baselineMm, followupMm };
  });
}

const COURSE: Record<ChangeType, string> = {
  NEW: 'is new',
  RESOLVED: 'has resolved',
  INCREASED: 'has grown',
  DECREASED: 'has shrunk',
  STABLE: 'is unchanged',
};

function changeOf({ site, type, baselineMm, followupMm }: Nodule): string {
  const isResized = type === 'INCREASED' || type === 'DECREASED';
  const size = isResized
    ? ` from ${baselineMm} mm to ${followupMm} mm`
    : followupMm > 0
      ? `, at ${followupMm} mm`
      : '';
  return `The solid nodule in the ${site} ${COURSE[type]}${size}.`;
}

/** A synthetic case that has reports and no scans. Every sixth leaves a change out of its difference report. */
export function writtenCase(index: number): { text: CaseText; truth: Truth } {
  const nodules = nodulesOf(index);
  const fault: DemoFault | null = index % 6 === 4 ? 'omission' : null;
  const told = nodules.filter((_, place) => !fault || place !== 0);
  const sourceReport = (size: 'baselineMm' | 'followupMm'): { findings: string; impression: string } => {
    const seen = nodules.filter((nodule) => nodule[size] > 0);
    const sentences = seen.map(
      (nodule) => `A solid nodule in the ${nodule.site} measures ${nodule[size]} mm.`,
    );
    return {
      findings: `Heart size is normal. ${sentences.join(' ')} The lungs are otherwise clear. No pleural effusion.`,
      impression: seen.length === 1 ? 'One solid pulmonary nodule.' : 'Solid pulmonary nodules.',
    };
  };
  const [{ site, followupMm }] = nodules;
  return {
    text: {
      sourceReports: { baseline: sourceReport('baselineMm'), followup: sourceReport('followupMm') },
      differenceReport: {
        findings: `Heart size is normal on both scans. ${told.map(changeOf).join(' ')}`,
        impression: told.map((nodule) => `The ${nodule.site} nodule ${COURSE[nodule.type]}.`).join(' '),
      },
      events: told.map((nodule) => ({ type: nodule.type, text: `solid nodule in the ${nodule.site}` })),
      finebench: [
        millimetres('followup', 'lung nodule', `What is the diameter of the ${site} nodule?`, followupMm),
      ],
      spatialvqa: [],
    },
    truth: { findings: nodules, fault },
  };
}

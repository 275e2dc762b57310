import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { TrackedMeasurement } from '@/lib/formats/dicom-out/sr/measurement-report';
import type { ShownRead } from '../results/study-reads';
import { uidFrom } from './report-file';

function commentOn({ source }: Evidence, fields: string[]): string {
  const origin = source === 'deltamed' ? 'Found by DeltaMed, and taken over by the reader. ' : '';
  return `${origin}Evidence for ${fields.join('; ')}.`;
}

/** The lesions in a read's last answers, each once, by scan: `baseline`, `followup` or another's id. */
export function measurementsByScan(read: ShownRead): Map<string, TrackedMeasurement[]> {
  const lesions = new Map<string, { evidence: Evidence; fields: string[] }>();
  // A lesion is copied into each answer that it supports, and the copy that was saved last is the newest.
  const responses = read.responses
    .filter(({ stage }) => stage === 'last')
    .sort((a, b) => a.savedAt.getTime() - b.savedAt.getTime());
  for (const { itemId, fields: said } of responses) {
    for (const { field, evidence: attached = [] } of said) {
      for (const evidence of attached) {
        const fields = [...(lesions.get(evidence.id)?.fields ?? []), `${field} of item ${itemId}`];
        lesions.set(evidence.id, { evidence, fields });
      }
    }
  }

  const byScan = new Map<string, TrackedMeasurement[]>();
  for (const { evidence, fields } of [...lesions.values()].sort(
    (a, b) => a.evidence.number - b.evidence.number,
  )) {
    for (const timepoint of TIMEPOINTS) {
      const measurement = evidence[timepoint];
      if (!measurement) continue;
      const { otherScan } = measurement;
      const scan = otherScan?.id ?? timepoint;
      const otherDate = typeof otherScan?.day === 'number' ? `Day ${otherScan.day}` : 'Other date';
      const tracked = {
        trackingId: `Lesion ${evidence.number}`,
        trackingUid: uidFrom(read.id, evidence.id),
        timePoint: otherScan ? otherDate : TIMEPOINT_LABELS[timepoint],
        measurement,
        comment: commentOn(evidence, fields),
      };
      byScan.set(scan, [...(byScan.get(scan) ?? []), tracked]);
    }
  }
  return byScan;
}

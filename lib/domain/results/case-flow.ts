import { groupBy } from '@/lib/domain/agreement/units';
import { EXCLUSION_LABELS, EXCLUSIONS } from '@/lib/domain/study/design';
import type { ExamCounts } from './study-data';
import type { View } from './view';

/** A stage of the flow chart. Its count less its changes is the next stage's, except where exams become cases. */
export interface FlowStage {
  label: string;
  count: number;
  /** Cases that leave after it; a negative count joins. */
  changes: { label: string; count: number }[];
}

export function caseFlow({ study, counted }: View, exams: ExamCounts): FlowStage[] {
  const { flow } = study.protocols[study.protocols.length - 1];
  const reads = [...groupBy(counted, (read) => read.case.id).values()];
  const sampled = flow ? study.cases.filter((each) => each.sampled).length : study.cases.length;
  const outside = flow ? reads.filter(([read]) => !read.case.sampled).length : 0;
  const compared = reads.filter((own) =>
    [...groupBy(own, ({ role }) => role).values()].some(({ length }) => length > 1),
  );

  const stages: FlowStage[] = [];
  if (exams.excluded.length > 0) {
    const kept = exams.excluded.reduce((left, { count }) => left - count, exams.total);
    stages.push(
      { label: 'Exams imported', count: exams.total, changes: exams.excluded },
      { label: 'Exams made into cases', count: kept, changes: [] },
    );
  }
  if (flow) {
    const changes = [
      ...EXCLUSIONS.map((reason) => ({ label: EXCLUSION_LABELS[reason], count: flow.excluded[reason] })),
      { label: 'Set aside for calibration', count: flow.calibration },
      { label: 'Set aside as gold cases', count: flow.gold },
      { label: 'Set aside for planted errors', count: flow.planted },
    ];
    const unexplained = changes.reduce((left, { count }) => left - count, study.cases.length - sampled);
    changes.push({
      label: `${unexplained > 0 ? 'Added' : 'Removed'} since the protocol was frozen`,
      count: unexplained,
    });
    stages.push({ label: 'Cases in the study', count: study.cases.length, changes });
  }
  stages.push(
    {
      label: flow ? 'In the sample' : 'Cases in the study',
      count: sampled,
      changes: [
        { label: 'Without a read in this analysis', count: sampled - (reads.length - outside) },
        { label: 'Read under an earlier protocol', count: -outside },
      ],
    },
    {
      label: 'Analysed',
      count: reads.length,
      changes: [{ label: 'Read by one reader', count: reads.length - compared.length }],
    },
    { label: 'Read by two or more', count: compared.length, changes: [] },
  );
  return stages.map((stage) => ({ ...stage, changes: stage.changes.filter(({ count }) => count !== 0) }));
}

import { groupBy } from '@/lib/domain/agreement/units';
import { EXCLUSION_LABELS, EXCLUSIONS } from '@/lib/domain/study/design';
import { NONE_WITHDRAWN, type ExamCounts } from './study-data';
import type { View } from './view';

/** A stage of the flow chart. Its count less its changes is the next stage's, except where exams become cases. */
export interface FlowStage {
  label: string;
  count: number;
  /** Cases that leave after it; a negative count joins. */
  changes: { label: string; count: number }[];
}

const WITHDRAWN = 'Withdrawn with their patient';

/** Withdrawn patients come in with the others, and leave at the stage that they had reached. */
export function caseFlow({ study, counted }: View, exams: ExamCounts): FlowStage[] {
  const { flow } = study.protocols[study.protocols.length - 1];
  const { withdrawn = NONE_WITHDRAWN } = study;
  const reads = [...groupBy(counted, (read) => read.case.id).values()];
  const all = study.cases.length + withdrawn.cases;
  const lost = flow ? withdrawn.casesInSample : withdrawn.cases;
  const sampled = flow ? study.cases.filter((each) => each.sampled).length + lost : all;
  const outside = flow ? reads.filter(([read]) => !read.case.sampled).length : 0;
  const compared = reads.filter((own) =>
    [...groupBy(own, ({ role }) => role).values()].some(({ length }) => length > 1),
  );

  const stages: FlowStage[] = [];
  if (exams.excluded.length + withdrawn.examsLeftOut > 0) {
    const total = exams.total + withdrawn.exams;
    const changes = [
      ...exams.excluded,
      { label: 'Left out, and withdrawn since', count: withdrawn.examsLeftOut },
    ];
    const kept = changes.reduce((left, { count }) => left - count, total);
    stages.push(
      { label: 'Exams imported', count: total, changes },
      { label: 'Exams made into cases', count: kept, changes: [] },
    );
  }
  if (flow) {
    const changes = [
      { label: WITHDRAWN, count: withdrawn.cases - withdrawn.casesAtFreeze },
      ...EXCLUSIONS.map((reason) => ({ label: EXCLUSION_LABELS[reason], count: flow.excluded[reason] })),
      { label: 'Set aside for calibration', count: flow.calibration },
      { label: 'Set aside as gold cases', count: flow.gold },
      { label: 'Set aside for planted errors', count: flow.planted },
    ];
    const unexplained = changes.reduce((left, { count }) => left - count, all - sampled);
    changes.push({
      label: `${unexplained > 0 ? 'Added' : 'Removed'} since the protocol was frozen`,
      count: unexplained,
    });
    stages.push({ label: 'Cases in the study', count: all, changes });
  }
  stages.push(
    {
      label: flow ? 'In the sample' : 'Cases in the study',
      count: sampled,
      changes: [
        { label: WITHDRAWN, count: lost },
        { label: 'Without a read in this analysis', count: sampled - lost - (reads.length - outside) },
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

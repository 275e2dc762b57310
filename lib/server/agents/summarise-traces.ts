import { traceSchema, type TraceSummary } from '@/lib/contracts/agents';
import { mean, meanRating, proportion, type Observation } from '@/lib/domain/agreement/means';
import type { Statistic } from '@/lib/domain/agreement/statistic';
import {
  callsIn,
  KNOWLEDGE_TOOL,
  reviewTrace,
  type Expected,
  type Trace,
  type TraceReview,
} from '@/lib/domain/agents/trace';
import { unitsIn } from '../leaderboard/run-units';

const MOST_EXAMPLES = 50;

interface Reviewed extends TraceReview {
  trace: Trace;
  expected: Expected;
}

interface Figure {
  key: string;
  label: string;
  /** Null where it does not apply to a trace. A fault is true or false. */
  of(reviewed: Reviewed): number | boolean | null;
  statistic(observations: Observation[]): Statistic;
}

const share = (observations: Observation[]): Statistic => meanRating(observations, 0, 1);
const canLookUp = ({ expected, trace }: Reviewed): boolean =>
  expected.tools.includes(KNOWLEDGE_TOOL) && (trace.tools?.includes(KNOWLEDGE_TOOL) ?? true);

const FIGURES: Figure[] = [
  { key: 'calls', label: 'Calls a question', of: ({ trace }) => callsIn(trace).length, statistic: mean },
  {
    key: 'loops',
    label: 'Repeated a call',
    of: ({ repeats }) => repeats.some((place) => place !== null),
    statistic: proportion,
  },
  {
    key: 'skippedKnowledge',
    label: 'Skipped a look-up',
    of: (each) => (canLookUp(each) ? each.skippedKnowledge : null),
    statistic: proportion,
  },
  {
    key: 'badCalls',
    label: 'Made a call that failed',
    of: ({ trace }) => callsIn(trace).some(({ result }) => 'error' in result),
    statistic: proportion,
  },
  { key: 'toolJaccard', label: 'Tool overlap', of: ({ toolJaccard }) => toolJaccard, statistic: share },
  { key: 'callRecall', label: 'Reference calls made', of: ({ callRecall }) => callRecall, statistic: share },
  {
    key: 'sequenceMatch',
    label: 'Sequence match',
    of: ({ sequenceMatch }) => sequenceMatch,
    statistic: share,
  },
];

export async function summariseTraces(input: {
  pages: string[];
  questions: Record<string, { expected: Expected; timepoint: string }>;
}): Promise<TraceSummary> {
  const reviewed = unitsIn(input.pages).flatMap(({ predictionId, unitId, name, patient, trace: stored }) => {
    const [trace, question] = [traceSchema.safeParse(stored).data, input.questions[unitId]];
    if (!trace || !question) return [];
    return {
      predictionId,
      name,
      patient,
      trace,
      expected: question.expected,
      ...reviewTrace(trace, question.expected, question.timepoint),
    };
  });
  const figures = FIGURES.flatMap(({ key, label, of, statistic }) => {
    const observations = reviewed.flatMap((each) =>
      of(each) === null ? [] : { value: Number(of(each)), cluster: each.patient },
    );
    const examples = reviewed
      .filter((each) => of(each) === true)
      .slice(0, MOST_EXAMPLES)
      .map(({ predictionId, name }) => ({ predictionId, name }));
    return observations.length > 0 ? { key, label, statistic: statistic(observations), examples } : [];
  });
  return { traces: reviewed.length, figures };
}

import type { ToolResult } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';
import { canonicalName } from '@/lib/domain/masks/names';

/** `step` is the model's turn, from 1. A turn can make several calls. */
export interface Call {
  step: number;
  thought?: string;
  tool: string;
  arguments: Record<string, unknown>;
  result: ToolResult;
}

/** The entries of DeepTumorVQA's trajectories. */
export type Step = Call | { step: number; final_answer: string } | { step: number; error: string };

export interface Trace {
  /** The tools that were offered, where that is known. */
  tools: string[] | null;
  steps: Step[];
}

/** What a question takes. An imported one names its tools, and has no calls. */
export interface Expected {
  tools: string[];
  calls: Call[] | null;
}

export const KNOWLEDGE_TOOL = 'lookup_medical_knowledge';
export const callsIn = ({ steps }: Pick<Trace, 'steps'>): Call[] => steps.filter((step) => 'tool' in step);

const plain = (value: unknown): string =>
  typeof value === 'string' ? value.toLowerCase().trim().replace(/\s+/g, ' ') : '';

/** "Left kidney" and kidney_left are one target. A lesion's side is not part of its canonical name. */
function targetOf({ target, organ }: Call['arguments']): string {
  const given = plain(target ?? organ);
  const name = canonicalName(given) ?? given;
  const side = /(?<![a-z])(left|right)(?![a-z])/.exec(given)?.[1] ?? '';
  return name.includes(side) ? name : `${name}_${side}`;
}

/** The same for calls that ask the same, but for the wording of a look-up. `timepoint` is the question's scan. */
function meaningOf({ tool, arguments: given }: Call, timepoint: string): string {
  if (tool === KNOWLEDGE_TOOL) return tool;
  const scan = plain(given.scan).replace(/[^a-z]/g, '') || timepoint;
  return [tool, targetOf(given), plain(given.measurement_type ?? given.measurement), scan].join('|');
}

function longestCommonLength(a: string[], b: string[]): number {
  let above = Array<number>(b.length + 1).fill(0);
  for (const one of a) {
    const row = [0];
    b.forEach((other, at) => row.push(one === other ? above[at] + 1 : Math.max(above[at + 1], row[at])));
    above = row;
  }
  return above[b.length];
}

export interface TraceReview {
  /** For each of the agent's calls, the place of the earlier one that it repeats. */
  repeats: (number | null)[];
  /** For each of the reference's calls, the place of the agent's that asks the same. */
  madeAs: (number | null)[];
  /** The question takes a look-up, the tool was there, and the agent did without. */
  skippedKnowledge: boolean;
  /** The tools that both use, over those that either does. Null where nothing is expected, like the next two. */
  toolJaccard: number | null;
  /** The share of the reference's calls that the agent made, with the same target and measurement. */
  callRecall: number | null;
  /** The longest run of tools in the same order, gaps allowed, over the longer trace. */
  sequenceMatch: number | null;
}

export function reviewTrace(trace: Trace, expected: Expected, timepoint: string): TraceReview {
  const calls = callsIn(trace);
  const meanings = calls.map((call) => meaningOf(call, timepoint));
  const exactly = calls.map((call, at) => `${meanings[at]} ${plain(call.arguments.query)}`);
  const taken = new Set<number>();
  const wanted = expected.calls ?? [];
  const madeAs = wanted.map((call) => {
    const place = meanings.findIndex(
      (meaning, at) => !taken.has(at) && meaning === meaningOf(call, timepoint),
    );
    taken.add(place);
    return place < 0 ? null : place;
  });
  const [used, needed] = [calls, wanted].map((each) => each.map(({ tool }) => tool));
  const shared = expected.tools.filter((tool) => used.includes(tool));
  return {
    repeats: exactly.map((call, at) => (exactly.indexOf(call) < at ? exactly.indexOf(call) : null)),
    madeAs,
    skippedKnowledge:
      expected.tools.includes(KNOWLEDGE_TOOL) &&
      !used.includes(KNOWLEDGE_TOOL) &&
      (trace.tools?.includes(KNOWLEDGE_TOOL) ?? true),
    toolJaccard:
      expected.tools.length > 0 ? new Set(shared).size / new Set([...used, ...expected.tools]).size : null,
    callRecall: wanted.length > 0 ? madeAs.filter((place) => place !== null).length / wanted.length : null,
    sequenceMatch:
      wanted.length > 0 ? longestCommonLength(used, needed) / Math.max(used.length, needed.length) : null,
  };
}

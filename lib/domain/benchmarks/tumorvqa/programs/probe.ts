import type { Timepoint } from '@/lib/domain/imaging/volume';
import { THRESHOLD_KEYS, type ThresholdKey } from '../thresholds';
import type { Topic } from '../tools/knowledge';
import type { MeasurementType } from '../tools/measures';
import type { ToolName, ToolResult, ToolStep } from '../tools/trace';

/** A tool could not give what a program needs, so its question is not asked. */
export class Unanswerable extends Error {}

export type Threshold = (key: ThresholdKey) => number;

/** All that a program sees of a scan. Each call joins the trace, so an answer follows from its trace alone. */
export class Probe {
  readonly trace: ToolStep[] = [];
  readonly thresholds = new Set<ThresholdKey>();

  constructor(private readonly tools: (tool: ToolName, given: Record<string, string>) => ToolResult) {}

  private call(tool: ToolName, given: Record<string, string>): ToolResult {
    const earlier = this.trace.find(
      (step) => step.tool === tool && JSON.stringify(step.arguments) === JSON.stringify(given),
    );
    if (earlier) return earlier.result;
    const result = this.tools(tool, given);
    if ('error' in result) throw new Unanswerable(String(result.error));
    this.trace.push({ step: this.trace.length + 1, tool, arguments: given, result });
    return result;
  }

  finds(target: string, scan?: Timepoint): boolean {
    return this.call('segment_organ', { target, ...(scan && { scan }) }).mask_found === true;
  }

  /** Segments the target first, as DeepTumorVQA's traces do. */
  measure(target: string, type: MeasurementType, scan?: Timepoint): ToolResult {
    this.finds(target, scan);
    return this.call('measure', { target, measurement_type: type, ...(scan && { scan }) });
  }

  number(target: string, type: MeasurementType, scan?: Timepoint): number {
    return Number(this.measure(target, type, scan).value);
  }

  /** A figure for each segment, organ or vessel. */
  byName(target: string, type: MeasurementType): Record<string, number> {
    return this.measure(target, type).value as Record<string, number>;
  }

  /** The thresholds that the knowledge base gives on a topic. */
  rule(topic: Topic): Threshold {
    const { results } = this.call('lookup_medical_knowledge', { query: topic });
    const [{ thresholds }] = results as { thresholds: Partial<Record<ThresholdKey, number>> }[];
    for (const key of THRESHOLD_KEYS) if (key in thresholds) this.thresholds.add(key);
    return (key) => {
      const value = thresholds[key];
      if (value === undefined) throw new Error(`The passage on ${topic} does not give ${key}.`);
      return value;
    };
  }
}

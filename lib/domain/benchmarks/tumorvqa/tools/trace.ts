export const TOOL_NAMES = [
  'segment_organ',
  'measure',
  'lookup_medical_knowledge',
  'crop_organ',
  'list_available_crops',
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export type Json = string | number | boolean | null | Json[] | { [field: string]: Json };
/** A call that fails has `error`, in words that tell the caller what to do instead. */
export type ToolResult = Record<string, Json>;

/** An entry of DeepTumorVQA's trajectories. Steps count from 1. */
export interface ToolStep {
  step: number;
  tool: ToolName;
  arguments: Record<string, string>;
  result: ToolResult;
}

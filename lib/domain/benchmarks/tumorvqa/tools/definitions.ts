import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { MEASUREMENT_TYPES } from './measures';
import type { ToolName } from './trace';

export interface ToolParameter {
  type: 'string';
  description: string;
  enum?: readonly string[];
}

/** As function calling and MCP both take it: `parameters` is a JSON Schema. */
export interface ToolDefinition {
  name: ToolName;
  description: string;
  parameters: { type: 'object'; properties: Record<string, ToolParameter>; required: string[] };
}

const text = (description: string, values?: readonly string[]): ToolParameter => ({
  type: 'string',
  description,
  ...(values && { enum: values }),
});

const target = text(
  'An organ, liver segment, vessel or kind of lesion, such as liver, kidney_left, liver_segment_7, liver_lesion, kidney_cyst, kidney_tumor_left or pancreatic_pdac.',
);
const scan = text(
  'Only where the case has two scans: which. By default, the one that the question is about.',
  TIMEPOINTS,
);

const tool = (
  name: ToolName,
  description: string,
  properties: Record<string, ToolParameter>,
): ToolDefinition => ({
  name,
  description,
  parameters: {
    type: 'object',
    properties,
    required: Object.keys(properties).filter((key) => key !== 'scan'),
  },
});

/** The names and required arguments are DeepTumorVQA's. */
export const TOOL_DEFINITIONS: Record<ToolName, ToolDefinition> = {
  segment_organ: tool(
    'segment_organ',
    'Finds an organ or a kind of lesion in the CT scan. Says whether it is there, and gives its voxel count and bounding box.',
    { target, scan },
  ),
  measure: tool(
    'measure',
    'Measures an organ or a kind of lesion. volume_cm3 of lesions is their total, and the largest lesion is the one of greatest volume. Diameters are axial unless named 3d. lesion_change compares two scans.',
    { target, measurement_type: text('What to measure.', MEASUREMENT_TYPES), scan },
  ),
  lookup_medical_knowledge: tool(
    'lookup_medical_knowledge',
    'Looks up a diagnostic rule or threshold, with its source.',
    { query: text('A few words, such as "splenomegaly grading".') },
  ),
  crop_organ: tool(
    'crop_organ',
    'Shows an axial slice cut to an organ, in a soft-tissue window, with the patient’s right on the left.',
    { organ: text('A name from list_available_crops, or two joined, such as liver_spleen.'), scan },
  ),
  list_available_crops: tool('list_available_crops', 'Lists the organs that crop_organ can show.', {}),
};

/** Oracle measures the reference masks and predicted a model's. Vision only looks. */
export const AGENT_MODES = ['oracle', 'predicted', 'vision'] as const;
export type AgentMode = (typeof AGENT_MODES)[number];

const MEASURING: ToolName[] = ['segment_organ', 'measure', 'lookup_medical_knowledge'];
export const TOOLS_OF_MODE: Record<AgentMode, ToolName[]> = {
  oracle: MEASURING,
  predicted: MEASURING,
  vision: ['lookup_medical_knowledge', 'crop_organ', 'list_available_crops'],
};

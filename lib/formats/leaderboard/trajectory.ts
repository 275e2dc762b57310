import { traceSchema } from '@/lib/contracts/agents';
import type { Trace } from '@/lib/domain/agents/trace';

const MOST_STEPS = 200;

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Harnesses give arguments and results as objects or as JSON text. A picture is left out: the scan is at hand. */
function fieldsOf(given: unknown): Record<string, unknown> {
  const value = parsed(given) ?? {};
  if (typeof value !== 'object' || Array.isArray(value)) return { value };
  return Object.fromEntries(Object.entries(value).filter(([name]) => name !== 'image_base64'));
}

/** The `trajectory` of a row in DeepTumorVQA's result files, as JSON text. Undefined where it holds no step. */
export function traceIn(trajectory: string): Trace | undefined {
  const entries = parsed(trajectory);
  const steps = (Array.isArray(entries) ? entries.slice(0, MOST_STEPS) : []).flatMap((given, at) => {
    const entry = fieldsOf(given);
    const step = { ...entry, step: typeof entry.step === 'number' ? entry.step : at + 1 };
    const call = { arguments: fieldsOf(entry.arguments), result: fieldsOf(entry.result) };
    return traceSchema.shape.steps.element.safeParse({ ...step, ...call }).data ?? [];
  });
  return steps.length > 0 ? { tools: null, steps } : undefined;
}

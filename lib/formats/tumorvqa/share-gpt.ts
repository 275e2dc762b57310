import { correctLetters } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { askedText } from '@/lib/domain/benchmarks/tumorvqa/prompt';
import type { TumorForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import { TOOL_DEFINITIONS, TOOLS_OF_MODE } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import type { QuestionToWrite } from './write-questions';

const TOOLS = JSON.stringify(TOOLS_OF_MODE.oracle.map((name) => TOOL_DEFINITIONS[name]));

/**
 * A reference trace as a ShareGPT conversation, with the roles that LLaMA-Factory gives tool calls.
 * Null for a question without one, or whose answer was changed by hand and no longer follows from it.
 */
export function shareGptRecord(
  { imageId, content, answer, detail }: QuestionToWrite,
  form: TumorForm,
): object | null {
  const { derivation, key, qid } = detail;
  if (!derivation || answer === null || answer !== key.answer) return null;
  const [letter] =
    form === 'choice' && content.options.length > 0 ? correctLetters(content, answer, key) : [];
  return {
    qid,
    image_id: imageId,
    question_subtype: content.subtype,
    generator: 'DeltaRead',
    conversations: [
      { from: 'human', value: askedText(content, letter ? 'choice' : 'free') },
      ...derivation.trace.flatMap(({ tool, arguments: given, result }) => [
        { from: 'function_call', value: JSON.stringify({ name: tool, arguments: given }) },
        { from: 'observation', value: JSON.stringify(result) },
      ]),
      { from: 'gpt', value: letter ?? answer },
    ],
    tools: TOOLS,
  };
}

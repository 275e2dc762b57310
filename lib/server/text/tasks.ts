import { ApiError } from '@/lib/contracts/api-error';
import type { TextTask } from './text-task';

/** Each under its own name. A task's code is loaded when it is first needed. */
const TASKS: Record<string, () => Promise<TextTask>> = {
  'delta-synthesis': async () => (await import('../delta/synthesis-task')).synthesisTask,
  'delta-cross-check': async () => (await import('../delta/cross-check-task')).crossCheckTask,
  'delta-zero-shot': async () => (await import('../delta/zero-shot-task')).zeroShotTask,
  'delta-run-events': async () => (await import('../delta/run-events-task')).runEventsTask,
  'delta-events': async () => (await import('../delta/events-task')).eventsTask,
  'tumorvqa-agent': async () => (await import('../agents/agent-task')).agentTask,
  'tumorvqa-questions': async () => (await import('../tumorvqa/questions-task')).tumorQuestionsTask,
  'finebench-facts': async () => (await import('../finebench/facts-task')).factsTask,
  'finebench-questions': async () => (await import('../finebench/questions-task')).questionsTask,
  'finebench-answers': async () => (await import('../finebench/answers-task')).answersTask,
  'spatialvqa-generate': async () => (await import('../spatialvqa/generate-task')).generateTask,
  'spatialvqa-validate': async () => (await import('../spatialvqa/validate-task')).validateTask,
  'spatialvqa-judge': async () => (await import('../spatialvqa/judge-task')).judgeTask,
  'spatialvqa-question-only': async () => (await import('../spatialvqa/question-only-task')).questionOnlyTask,
};

export async function taskNamed(name: string): Promise<TextTask> {
  if (!Object.hasOwn(TASKS, name)) throw new ApiError('invalid', `There is no text task called “${name}”.`);
  return TASKS[name]();
}

import type { Command } from 'commander';
import { addScoreDeltaCommand } from './score-delta';

export function addScoreCommand(program: Command): void {
  addScoreDeltaCommand(program.command('score').description("score a model's predictions on a benchmark"));
}

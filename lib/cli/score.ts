import type { Command } from 'commander';
import { addScoreDeltaCommand } from './score-delta';
import { addScoreFineBenchCommand } from './score-finebench';
import { addScoreSpatialCommand } from './score-spatialvqa';
import { addScoreTumorCommand } from './score-tumorvqa';

export function addScoreCommand(program: Command): void {
  const score = program.command('score').description("score a model's predictions on a benchmark");
  addScoreDeltaCommand(score);
  addScoreFineBenchCommand(score);
  addScoreSpatialCommand(score);
  addScoreTumorCommand(score);
}

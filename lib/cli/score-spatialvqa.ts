import type { Command } from 'commander';
import { lexiconOption } from './events-input';
import type { SpatialOptions } from './spatialvqa-scores';

export function addScoreSpatialCommand(score: Command): void {
  score
    .command('spatialvqa')
    .description('score answers to spatial questions as CT-SpatialVQA does')
    .requiredOption('--predictions <table>', 'rows with question, answer and prediction')
    .option(
      '--verdicts <table...>',
      "a judge's votes, with question, answer, prediction and is_correct; once for each judge",
    )
    .option('--questions <table>', 'the question file, for its categories; without it, rules assign them')
    .option(
      '--encoder <source>',
      "SBERT's model: a folder, or a repository that is fetched at first use (default: all-MiniLM-L6-v2)",
    )
    .option('--built-in-judge', 'also give the share that the built-in judge marks correct')
    .option('--no-sbert', 'leave SBERT out')
    .option('--keep-case', 'do not lower-case the texts')
    .option('--keep-empty', 'count empty predictions in the text metrics')
    .addOption(lexiconOption())
    .option('--json', 'print JSON')
    .action(async (options: SpatialOptions) => (await import('./spatialvqa-scores')).scoreSpatial(options));
}

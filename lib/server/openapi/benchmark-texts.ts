import { CSV, JSON_LINES, ZIP, type Texts } from './operation-text';

export const BENCHMARK_TEXTS: Texts = {
  textJobs: {
    about: 'Text tasks, done by the built-in rules or by a language model.',
    operations: {
      list: "List a task's engines and its latest jobs",
      start: 'Start a job',
      cancel: 'Cancel a job',
      resume: 'Go on with a job, and try its failed units again',
      failures: "List a job's first failures",
    },
  },
  lexicon: {
    about: 'The terms that the built-in rules know. Version 0 is the built-in lexicon.',
    operations: {
      get: "Get a version of a study's lexicon",
      readFile: { summary: 'Check a lexicon file, and store nothing', takesFile: true },
      save: 'Save a new version',
    },
  },
  delta: {
    about: 'Building CT-DeltaBench.',
    operations: {
      progress: 'Count the cases at each step',
      case: 'Get the built cases, one a page',
      readings: 'List what models have said of the pairs',
      discard: 'Discard drafts',
    },
  },
  finebench: {
    about: 'Building CT-FineBench.',
    operations: {
      overview: 'Get the counts and the schema',
      frequencies: 'Count the facts in the reports',
      reports: 'List the reports with their facts',
      editSchema: 'Make a new version of the schema',
      schemaFile: { summary: 'Export the schema', gives: 'application/json' },
      corpus: { summary: "Export a release's questions, each with its report", gives: JSON_LINES },
    },
  },
  spatialvqa: {
    about: 'Building and judging CT-SpatialVQA.',
    operations: {
      overview: 'Count the questions at each step',
      judges: "List a run's judges",
      addJudge: { summary: "Add or replace a judge's votes", takesFile: true },
      removeJudge: 'Remove a judge',
      exportFiles: { summary: "Export a run's predictions and votes, in the authors' formats", gives: ZIP },
    },
  },
  tumorvqa: {
    about: 'Building DeepTumorVQA.',
    operations: {
      overview: 'Get the counts and the thresholds',
      setThresholds: "Set the study's thresholds",
      import: {
        summary: 'Import a file of questions',
        description: 'The reply is lines of `{done, total}`, and then one of `{outcome}` or `{error}`.',
        takesFile: true,
        gives: JSON_LINES,
      },
      questions: 'List the questions, one case a page',
      exportQuestions: { summary: 'Export the questions as they stand', gives: JSON_LINES },
      exportTraces: { summary: "Export the questions' reference traces", gives: JSON_LINES },
    },
  },
  leaderboard: {
    about: "Models' runs and their scores.",
    operations: {
      get: "List a study's runs with their scores",
      exportCsv: { summary: 'Export a leaderboard', gives: CSV },
      scoreReaders: 'Score the readers as if they were models',
      upload: { summary: 'Make a run from a file of predictions', takesFile: true },
      run: "Get a run's state and result",
      remove: 'Remove a run',
      scoreAgain: 'Score a run again, or a copy of it against another release',
      sendToRating: "Give a sample of a run to the study's physicians",
      compare: 'Compare two runs',
      units: "List a run's units",
      exportUnits: { summary: "Export a run's units", gives: 'application/jsonl' },
      judge: "Give or take back the caller's own score for a unit",
    },
  },
  judging: {
    about: "Physicians' blind judging of models' answers.",
    operations: {
      progress: 'Count what the caller has judged, and has left',
      next: 'Get an answer to judge',
      save: 'Save a judgement',
    },
  },
  agents: {
    about: 'Agents that answer with tools.',
    operations: {
      traces: "Summarise a run's traces",
      trace: 'Get one trace',
      tokens: "List a study's agent tokens",
      createToken: 'Make an agent token, which is shown only this once',
      revokeToken: 'Revoke an agent token',
      mcp: {
        summary: 'Call tools by the Model Context Protocol',
        description: 'The body is one JSON-RPC message. There are no sessions.',
        gives: 'application/json',
        security: ['agentToken'],
      },
    },
  },
};

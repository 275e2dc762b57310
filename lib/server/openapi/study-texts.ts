import { CSV, ZIP, type Texts } from './operation-text';

export const STUDY_TEXTS: Texts = {
  studies: {
    about: 'Reader studies.',
    operations: { list: "List the caller's studies", create: 'Create a study', get: 'Get a study' },
  },
  protocol: {
    about: 'Who reads what, and how.',
    operations: {
      overview: "Get the protocol's versions and its draft",
      saveDraft: 'Save the draft',
      forecast: 'Say what freezing would give, and change nothing',
      freeze: 'Freeze a version of the protocol, and assign its cases',
      preview: 'Open a case as a reader would see it',
      setGold: "Take a preview's answers as its case's right ones",
      removeGold: 'Make a gold case an ordinary one',
      schedule: 'List who reads which case, and how far they are',
      reopen: 'Give a submitted read back to its reader',
    },
  },
  reading: {
    about: "A reader's own work.",
    operations: {
      worklist: "List the caller's assignments",
      claim: "Get the caller's next read, from the pool if they hold none",
      assignment: 'Get an assignment with its items and responses',
      reportVisit: 'Mark a read as opened, and report the time spent on it',
      save: {
        summary: 'Save a response',
        description:
          'Sending one `editId` twice saves once. If `baseRevision` is out of date, the outcome is `conflict`.',
      },
      lockUnaided: 'Lock the answers given before DeltaMed is shown',
      submit: 'Submit a read',
      reopen: "Reopen the caller's own submitted read",
      flag: 'Flag a case, or take the flag back',
      skip: 'Skip a case',
      recordModelShowing: 'Record what DeltaMed showed during a read',
    },
  },
  curation: {
    about: "Annotators' work on questions.",
    operations: {
      questions: 'List questions, by whole cases',
      counts: 'Count questions by their status',
      notes: "Get what an annotator sees beside a case's questions",
      bulkActions: "List the caller's latest bulk actions",
      startBulk: 'Accept or reject many questions',
      stopBulk: 'Stop a bulk action',
      undoBulk: 'Undo a bulk action',
    },
  },
  adjudication: {
    about: 'Settling what readers disagree on.',
    operations: {
      queue: 'List the cases to adjudicate',
      case: "Get a case's reads side by side",
      decide: 'Decide one item',
    },
  },
  results: {
    about:
      'Statistics and exports. A caller who still has reads to submit is kept from what would unblind them.',
    operations: {
      results: "Get a study's tables of results",
      figureCases: 'List the cases behind one cell of a table',
      methods: 'Get the Methods paragraph and the table of readers',
      bundle: { summary: 'Export the publication bundle', gives: ZIP },
      plan: 'Estimate how many cases a study needs',
      uploadMetrics: { summary: 'Add automatic scores from a table', takesFile: true },
      removeMetric: 'Remove an automatic score',
      cases: "List a study's cases",
      caseReads: "Get a case's reads",
      exportCsv: { summary: 'Export every response', gives: CSV },
    },
  },
  measurements: {
    about: 'What readers measured on the images.',
    operations: { export: { summary: 'Export the measurements as DICOM SR (TID 1500)', gives: ZIP } },
  },
  releases: {
    about: 'Frozen sets of items.',
    operations: {
      list: "List a study's releases",
      create: 'Make a release',
      discard: 'Discard a release that is not frozen',
      export: { summary: 'Export a release', gives: ZIP },
      exportScans: { summary: "Export a release's scans as NIfTI files", gives: ZIP },
    },
  },
};

import { BYTES, CSV, ZIP, type OperationText, type Texts } from './operation-text';

const dicomweb =
  (gives: string) =>
  (summary: string): OperationText => ({ summary, gives, security: ['viewerToken', 'apiToken', 'session'] });
const dicomJson = dicomweb('application/dicom+json');
const dicomParts = dicomweb('multipart/related');

export const COHORT_TEXTS: Texts = {
  imports: {
    about: 'Sending files, and importing one pair of scans.',
    operations: {
      list: 'List the imports that are open, and the latest that have ended',
      create: {
        summary: 'Begin an import',
        description: 'With the `resumeKey` of an unfinished upload, it gives that import back.',
      },
      upload: {
        summary: 'Send one file of an import',
        description: 'With `offset`, the body goes on from that byte.',
        takesFile: true,
      },
      start: 'Import two of the sent scans as one case',
      get: "Get an import's state, progress and result",
      cancel: 'Cancel an import',
    },
  },
  cohort: {
    about: 'Importing many patients: analyse, look at the preview, then commit.',
    operations: {
      sources: "List the server's folders and the PACS from which a PI may import",
      searchPacs: 'Search the PACS',
      received: 'Say how many bytes of each file have arrived',
      analyse: 'Analyse the sent files, a folder on the server, or exams of the PACS',
      preview: 'Get what committing would import',
      setOptions: 'Analyse again with other options',
      patients: "List a preview's patients",
      choose: "Add to the choices for one of a preview's patients",
      skipped: 'List the files that were set aside',
      thumbnail: { summary: "Get a picture of one of a preview's scans", gives: 'image/png' },
      resume: 'Go on with an import that failed',
      commit: 'Import what the preview shows',
    },
  },
  patients: {
    about: "A study's patients, their splits and their key.",
    operations: {
      list: {
        summary: 'Search the patients',
        description: "A POST, so that no patient's id is in an address. `withKey` is audited.",
      },
      checks: "Get the cohort's splits, leaks and exclusions",
      split: 'Split the patients by shares and a seed',
      order: 'Correct the order of exams that no dates order',
      keyTable: { summary: 'Export the key from pseudonyms to patients', gives: CSV },
    },
  },
  caseImages: {
    about: "A case's scans and their registration. The frames come by DICOMweb.",
    operations: {
      ofAssignment: "Describe an assignment's scans, without starting the read",
      assignmentRegistration: { summary: "Get an assignment's registration", gives: BYTES },
      ofCase: "Describe a case's scans",
      caseRegistration: { summary: "Get a case's registration", gives: BYTES },
    },
  },
  dicomweb: {
    about: 'QIDO-RS and WADO-RS (DICOM PS3.18), in which a study is one exam. A search takes any attribute.',
    operations: {
      searchStudies: dicomJson('Search exams'),
      searchSeries: dicomJson('Search series'),
      searchInstances: dicomJson('Search instances'),
      searchStudySeries: dicomJson("Search an exam's series"),
      searchStudyInstances: dicomJson("Search an exam's instances"),
      searchSeriesInstances: dicomJson('Search the instances of a series'),
      studyMetadata: dicomJson("Get an exam's metadata"),
      seriesMetadata: dicomJson('Get the metadata of a series'),
      instanceMetadata: dicomJson("Get an instance's metadata"),
      study: dicomParts('Retrieve an exam'),
      series: dicomParts('Retrieve a series'),
      instance: dicomParts('Retrieve an instance'),
      frames: dicomParts("Retrieve an instance's frame"),
      createToken: 'Make a token with which another viewer reads one case',
    },
  },
  withdrawals: {
    about: 'Erasing a patient from a study.',
    operations: {
      preview: 'Count what withdrawing a patient would erase',
      withdraw: {
        summary: 'Withdraw a patient, and erase them for good',
        description: '`confirm` repeats the pseudonym. Sent again, it changes nothing.',
      },
      allowImport: 'Let a later import bring in a withdrawn patient, as a new one',
      list: "List a study's withdrawals",
      ledger: { summary: 'Export the record that a restore takes', gives: 'application/json' },
    },
  },
  masks: {
    about: 'Structures drawn on scans, and their versions.',
    operations: {
      offered: 'List the newest mask sets that the caller may see on a case',
      voxels: { summary: "Get a mask set's voxels", gives: BYTES },
      correct: 'Correct the newest version of a mask set',
      list: "List a study's cases with their mask sets",
      startImport: 'Import masks from sent files or a folder on the server',
      dismissImport: 'Stop an import of masks, and forget its report',
      ofCase: "Get a case's mask sets and their measurements",
      matches: "Match the lesions of a case's two dates",
      restore: 'Add an earlier version again, as the newest',
      download: { summary: 'Export a mask set', gives: ZIP },
    },
  },
};

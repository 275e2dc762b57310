import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { chestPhantom } from '../deltamed-phantom';
import { maskPhantom } from '../mask-phantom';
import { TINY_PACKAGE } from '../paper-toy';
import { plantLesions } from '../plant-lesion';
import { phantomPair } from '../test-reads';
import { asJsonLines } from '../test-runs';
import { wholeAbdomen } from '../tumor-phantoms';
import { RELEASED_JSON, RESULT_FILE } from '../tumor-release';
import type { Files } from '../write-dicom';
import { atlasFiles } from '../write-masks';
import { inFolder } from '../write-temporary';

const ANSWER = { question: 'Which lung is the nodule in?', answer: 'Left', prediction: 'Left' };

const TEXTS = {
  'pair/notes.txt': 'Not a scan.',
  'cohort/notes.bin': 'Not a scan.',
  'points.csv': 'x,y,z\n0,-10,-96',
  'ratings.csv': 'a,b\n1,1\n2,2\n3,2\n4,5\n5,5\n2,1\n3,3',
  'reports.csv': 'id,text\n1,The right upper lobe nodule has grown from 8 mm to 13 mm. New ascites.',
  'predicted.csv': 'id,text\n1,A 12 mm nodule is in the right upper lobe. New ascites. New pleural effusion.',
  'dated.csv':
    'patient_id,timepoint,text\n1,prior,A 5 mm nodule is in the RUL.\n1,Follow-up,A 9 mm nodule is in the RUL.',
  'answers.jsonl': asJsonLines([ANSWER]),
  'votes.json': JSON.stringify([{ ...ANSWER, is_correct: true }]),
  'questions.json': RELEASED_JSON,
  'replies.json': RESULT_FILE,
};

export function exampleFiles(): Files {
  const { volume, masks } = maskPhantom(wholeAbdomen());
  const chest = chestPhantom();
  return {
    ...inFolder('pair', phantomPair(1)),
    ...inFolder('cohort', phantomPair(2)),
    ...inFolder('abdomen', { 'ct.nii': writeNifti(volume), ...atlasFiles(masks) }),
    'chest.nii': writeNifti(chest),
    'nodule.nii': writeNifti(plantLesions(chest, [{ centreMm: [-50, 0, 0], diameterMm: 12 }])),
    ...Object.fromEntries(Object.entries(TEXTS).map(([name, text]) => [name, Buffer.from(text)])),
  };
}

/** Each way in which a command prints JSON, and the rest of a call. `@` is the folder of the files above. */
export const ON_FILES = {
  inspect: '@/pair',
  convert: '@/pair/baseline @/out.nii',
  register: '@/pair/baseline @/pair/followup --points @/points.csv',
  diff: '@/chest.nii @/nodule.nii',
  agreement: '@/ratings.csv --scale ordinal',
  'agreement --scale interval': '@/ratings.csv',
  events: '@/reports.csv',
  lexicon: '',
  synthesize: '@/dated.csv',
  finebench: '@/reports.csv',
  'finebench --corpus': '@/reports.csv',
  'score delta': '--reference @/reports.csv --predictions @/predicted.csv --cases',
  'score finebench': '--reference @/reports.csv --predictions @/predicted.csv',
  'score spatialvqa': '--predictions @/answers.jsonl --verdicts @/votes.json --no-sbert',
  'score tumorvqa': '--reference @/questions.json --predictions @/replies.json',
  measure: '@/abdomen/ct.nii @/abdomen/segmentations',
  questions: '@/abdomen/ct.nii @/abdomen/segmentations',
  thresholds: '',
};

/** In order, on one installation with one account. */
export const ON_AN_INSTALLATION = {
  import: '@/pair/baseline @/pair/followup --study Pilot --table @/pair/table.csv',
  'import --dry-run': '@/cohort --study Pilot',
  'import --study Pilot': '@/cohort',
  export: '@/out.csv --study Pilot',
  'user list': '',
  'user invite': '--admin',
  'user reset-password': 'EMAIL',
  'user reset-two-step': 'EMAIL',
  'model add': TINY_PACKAGE,
  'model list': '',
  'model remove': 'MODEL',
  backup: '@/backups',
  doctor: '--quick',
  restore: '@/backups --data @/restored',
  'restore --check': '@/backups',
  'restore --files': '@/backups --data @/restored',
  'store prune': '--data @/restored',
};

// Invented rows in the shapes of DeepTumorVQA's release, with the faults reported of it.

const row = (
  qid: number,
  image: number,
  subtype: string,
  type: string,
  question: string,
  answer: unknown,
  options: string,
  key: string,
  more = {},
) => ({
  qid: `bench_0000${qid}`,
  image_id: `BDMAP_0000000${image}`,
  spacing: '[0.83 0.83 5.0]',
  shape: '(512, 512, 116)',
  sex: null,
  age: '<NaN>',
  contrast: '<NaN>',
  question,
  answer,
  mc_question: `${question} ${options}`,
  correct_option: key,
  organ: 'kidney',
  lesion: false,
  question_type: type,
  question_subtype: subtype,
  requires_tools: ['segment_organ'],
  ...more,
});

// prettier-ignore
const ROWS = [
  row(1, 1, 'kidney lesion existence', 'recognition', 'Is there a lesion in the kidney?', 'No', 'A: Yes B: No', 'B'),
  row(2, 1, 'kidney cyst existence', 'recognition', 'Is there a kidney cyst?', 'Yes', 'A: Yes B: No', 'A', { lesion: 'cyst' }),
  row(3, 1, 'largest lesion diameter', 'visual reasoning', 'How wide is the largest kidney tumor in cm?', 99.6, 'A: 99.6 B: 50.1 C: 20.3 D: 70.2', 'A', { lesion: 'tumor' }),
  row(4, 2, 'organ HU ratio', 'measurement', 'What is the ratio of pancreas to spleen?', 0.8, 'A: 0.8 B: 0.8 C: 1.1 D: 0.5', 'A,B', { organ: 'pancreatic,spleen' }),
  row(5, 2, 'splenomegaly grading', 'medical reasoning', 'How large is the spleen?', 'Mild splenomegaly', 'A: Normal (no splenomegaly) B: Severe splenomegaly C: Mild splenomegaly D: Moderate splenomegaly', 'C', { organ: 'spleen' }),
  row(6, 2, 'pseudocyst determination', 'medical reasoning', 'Is the cyst a pseudocyst or a mucinous cyst?', 'Yes', 'A: No B: Yes', 'B', { organ: 'pancreas', lesion: 'cyst' }),
  row(7, 2, 'organ volume measurement', 'measurement', 'What is the volume of the liver?', 1250, 'A: 1250', 'A', { organ: 'liver' }),
];

export const RELEASED_JSON = JSON.stringify(
  { num_questions: ROWS.length, question_types: ['recognition'], questions: ROWS },
  null,
  1,
).replaceAll('"<NaN>"', 'NaN');

export const RELEASED_CSV = `Question ID,Image ID,spacing,shape,sex,age,scanner,contrast,question,answer,multiple-choice question,correct option,organ,lesion,question type,question subtype,split
17,BDMAP_00000003,[0.8 0.8 2.5],"(512, 512, 90)",F,61.0,,,How many liver lesions are there?,3,"Count the liver lesions. A: 1, B: 3, C: 0, D: 4",B,liver,lesion,visual reasoning,lesion_counting,train
18,BDMAP_00000003,[0.8 0.8 2.5],"(512, 512, 90)",F,61.0,,,What is this?,x,,,liver,False,riddle,guessing,train
`;

/** The authors' result file, in which their parser has taken each reply's letter. */
export const RESULT_FILE = JSON.stringify({
  metrics: { overall: { accuracy: 0 } },
  n_processed: 7,
  results: [
    ['B', 'B'],
    ['B', 'B'],
    ['The answer is A', 'A'],
    ['B', 'B'],
    ['Answer: C', 'A'],
    ['<think>A?</think>B', 'B'],
    ['', ''],
  ].map(([raw_output, pred_answer], place) => {
    const { qid, image_id, question_subtype, answer, correct_option } = ROWS[place];
    return { qid, image_id, question_subtype, raw_output, pred_answer, correct_option, answer };
  }),
});

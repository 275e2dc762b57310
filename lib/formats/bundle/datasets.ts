import { dayOf } from '@/lib/domain/results/cells';
import type { Rating, Read } from '@/lib/domain/results/study-data';
import { fastReadTest } from '@/lib/domain/results/tables/quality';
import type { View } from '@/lib/domain/results/view';

export type Value = string | number | boolean | null;

export interface Dataset {
  name: string;
  /** Each column's name and meaning. */
  columns: [name: string, meaning: string][];
  rows: Value[][];
}

/** Scripts depend on the columns: add one at the end, and never rename one. */
type Columns<Row> = Record<string, [meaning: string, valueOf: (row: Row) => Value]>;

function dataset<Row>(name: string, rows: Row[], columns: Columns<Row>): Dataset {
  const getters = Object.values(columns).map(([, valueOf]) => valueOf);
  return {
    name,
    columns: Object.entries(columns).map(([column, [meaning]]) => [column, meaning]),
    rows: rows.map((row) => getters.map((valueOf) => valueOf(row))),
  };
}

function readColumns<Row>(view: View, readOf: (row: Row) => Read): Columns<Row> {
  const readers = new Map(view.study.readers.map((reader) => [reader.id, reader]));
  const versions = new Map(view.study.protocols.map(({ id, version }) => [id, version]));
  const columns: Columns<Read> = {
    case: ["The case's number in the study.", (read) => read.case.number],
    patient: [
      "The patient's pseudonym. Intervals keep a patient's rows together.",
      (read) => read.case.patient,
    ],
    reader: ["The reader's code.", ({ readerId }) => readers.get(readerId)?.code ?? null],
    role: ['physician or annotator.', ({ role }) => role],
    deltamed: [
      'When the reader saw DeltaMed: never, during the read, or after locking these answers.',
      ({ deltaMed }) => deltaMed,
    ],
    submitted_on: [
      'The day of submission, in UTC.',
      ({ submittedAt }) => (submittedAt === null ? null : dayOf(submittedAt)),
    ],
    protocol_version: [
      'The version under which the case was read.',
      ({ protocolId }) => versions.get(protocolId) ?? null,
    ],
    synthetic_case: ['Whether code drew the case.', (read) => read.case.synthetic],
    simulated_reader: [
      'Whether code gave the answers.',
      ({ readerId }) => readers.get(readerId)?.simulated ?? null,
    ],
  };
  return Object.fromEntries(
    Object.entries(columns).map(([name, [meaning, valueOf]]) => [
      name,
      [meaning, (row: Row) => valueOf(readOf(row))],
    ]),
  );
}

const ratings = (view: View): Dataset =>
  dataset(
    'ratings',
    view.fields.flatMap((field) => field.ratings),
    {
      field: ['What was asked. The fields table gives its wording and its scale.', ({ field }) => field.key],
      item: [
        'The unit that was rated: c case, i item, v version, e event. Rows with one item and one field are compared.',
        ({ unit }) => unit,
      ],
      value: [
        'The answer. A missing read has no row. Free text is in lower case, without punctuation.',
        ({ value }) => value,
      ],
      item_type: ['report, events, finebench or spatialvqa.', ({ subject }) => subject.kind],
      item_categories: [
        'Spatial categories, finding and attribute, or given change types, with | between them.',
        ({ subject }) => [...new Set(subject.categories)].join('|'),
      ],
      model: [
        "The model that wrote the item; empty for the benchmark's own text.",
        ({ subject }) => subject.model,
      ],
      ...readColumns(view, ({ read }: Rating) => read),
    },
  );

function reads(view: View): Dataset {
  const isFast = fastReadTest(view);
  const gold = ({ findings }: Read, count: 'right' | 'marked'): number | null =>
    findings.gold.length === 0
      ? null
      : findings.gold.reduce((total, marks) => total + (view.keeps(marks.subject) ? marks[count] : 0), 0);
  const submitted = new Set(view.submitted);
  return dataset(
    'reads',
    view.assigned.filter((read) => read.submittedAt === null || submitted.has(read)),
    {
      ...readColumns(view, (read: Read) => read),
      purpose: [
        'main, calibration, gold, repeat or planted. Only submitted main reads are in the ratings.',
        ({ purpose }) => purpose,
      ],
      outcome: [
        'submitted, unfinished, skipped or readerLeft.',
        (read) => read.withdrawal ?? (read.submittedAt ? 'submitted' : 'unfinished'),
      ],
      flag: ['The reason for a flag or a skip.', ({ flagReason }) => flagReason],
      active_seconds: [
        'Time at work on the case; 0 where none was recorded.',
        ({ activeSeconds }) => activeSeconds,
      ],
      implausibly_fast: [
        'Under a fifth of the median time for each item, or under a second for each.',
        isFast,
      ],
      gold_right: ['Answers that match the gold ones.', (read) => gold(read, 'right')],
      gold_marked: ['Answers that could be marked.', (read) => gold(read, 'marked')],
      planted_kind: [
        'The error that was put in: side, direction, size or omission.',
        ({ findings }) => findings.planted?.kind ?? null,
      ],
      planted_caught: [
        'Whether the reader objected to it.',
        ({ findings }) => findings.planted?.caught ?? null,
      ],
    },
  );
}

function readers({ study, assigned }: View): Dataset {
  const ids = new Set(assigned.map(({ readerId }) => readerId));
  return dataset(
    'readers',
    study.readers.filter(({ id }) => ids.has(id)),
    {
      reader: ["The reader's code.", ({ code }) => code],
      specialty: ['As the reader gave it.', ({ specialty }) => specialty],
      seniority: ['student, resident, fellow, attending or other.', ({ seniority }) => seniority],
      experience_years: ['Years of reading CT.', ({ experienceYears }) => experienceYears],
      simulated_reader: ['Whether code gave the answers.', ({ simulated }) => simulated],
    },
  );
}

const fields = (view: View): Dataset =>
  dataset('fields', view.fields, {
    field: ['As in the ratings.', ({ key }) => key],
    label: ['Its name in the tables.', ({ label }) => label],
    scale: [
      'nominal, ordinal, interval, or text, for which only exact agreement is given.',
      ({ scale }) => scale,
    ],
    categories: [
      'The whole scale in order, as a JSON list.',
      ({ scale, categories }) => JSON.stringify(scale === 'text' ? [] : categories),
    ],
    wording: [
      "A rubric item's question, or its anchors from 1 to 5.",
      ({ rubric }) =>
        rubric?.scale === 'likert'
          ? rubric.anchors.map((anchor, at) => `${at + 1}: ${anchor}`).join('; ')
          : (rubric?.question ?? null),
    ],
  });

function scores({ study }: View): Dataset {
  const numbers = new Map(study.cases.map(({ id, number }) => [id, number]));
  const rows = study.metrics.flatMap(({ name, scores }) => scores.map((score) => ({ name, ...score })));
  return dataset(
    'scores',
    rows.filter(({ caseId }) => numbers.has(caseId)),
    {
      metric: ["The automatic metric's name.", ({ name }) => name],
      case: ["The case's number in the study.", ({ caseId }) => numbers.get(caseId) ?? null],
      model: ['The model whose output was scored, if the score names one.', ({ model }) => model],
      value: ['The score.', ({ value }) => value],
    },
  );
}

/** The study's data without names, reports or comments, and a dictionary of its columns. */
export function datasetsOf(view: View): Dataset[] {
  const data = [
    ratings(view),
    fields(view),
    reads(view),
    readers(view),
    ...(view.study.metrics.length > 0 ? [scores(view)] : []),
  ];
  const dictionary: Dataset = {
    name: 'dictionary',
    columns: [
      ['table', ''],
      ['column', ''],
      ['meaning', ''],
    ],
    rows: data.flatMap(({ name, columns }) => columns.map((column) => [name, ...column])),
  };
  return [...data, dictionary];
}

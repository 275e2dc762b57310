export type Fields = Record<string, unknown>;
export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isRecordList = (value: unknown): value is Fields[] =>
  Array.isArray(value) && value.length > 0 && value.every(isFields);

/** The column that holds the keys of an object keyed by scan or patient. */
export const KEY_COLUMN = 'id';

const WRAPPERS = /^(data|rows|records|items|results|cases|pairs|predictions|reports)$/i;
const QUESTION_LISTS = ['qa_pairs', 'questions'];

/** A record with a list of questions is one row a question. */
export function byQuestion(record: unknown): unknown[] {
  if (!isFields(record)) return [record];
  const key = QUESTION_LISTS.find((name) => Array.isArray(record[name]) && record[name].every(isFields));
  if (!key) return [record];
  const { [key]: questions, ...shared } = record;
  return (questions as Fields[]).map((question) => withKey(shared[KEY_COLUMN], { ...shared, ...question }));
}

/** The outer key names the scan or patient, so a record's own id must not replace it. */
function withKey(key: unknown, record: Fields): Fields {
  if (key === undefined) return record;
  const { [KEY_COLUMN]: own, ...fields } = record;
  return { [KEY_COLUMN]: key, ...(own === undefined || own === key ? {} : { record_id: own }), ...fields };
}

const countsFromZero = (keys: string[]): boolean => keys.every((key, i) => key === String(i));

/** An object of columns, as pandas and R write it: each a list, or an object keyed by row number. */
function fromColumns(columns: [string, unknown][]): Fields[] | null {
  const first = columns[0][1];
  if (!Array.isArray(first) && !isFields(first)) return null;
  const keys = Object.keys(first);
  const isColumn = (value: unknown): boolean =>
    (Array.isArray(value) || isFields(value)) &&
    Object.keys(value).length === keys.length &&
    keys.every((key) => key in value);
  if (keys.length === 0 || !keys.every((key) => /^\d+$/.test(key))) return null;
  if (!columns.every(([, value]) => isColumn(value))) return null;
  return keys.map((key) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, (cells as Fields)[key]])),
  );
}

function listOf(document: Fields): unknown[] {
  const entries = Object.entries(document);
  if (entries.length === 0) return [];
  const wrapped = entries.find(([key, value]) => WRAPPERS.test(key) && isRecordList(value));
  if (wrapped) return wrapped[1] as Fields[];
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data)) return [columns, ...data];

  if (entries.every(([, value]) => isRecordList(value))) {
    // With one list, the key may be a column's name, as in {"events": [...]}.
    if (entries.length === 1 && !/\d/.test(entries[0][0])) return [document];
    return entries.flatMap(([key, list]) => (list as Fields[]).map((record) => withKey(key, record)));
  }
  const transposed = fromColumns(entries);
  if (transposed) return transposed;
  if (!entries.every(([, value]) => isFields(value))) return [document];
  const isNumbered = countsFromZero(entries.map(([key]) => key));
  return entries.map(([key, value]) => {
    const record = value as Fields;
    return isNumbered && KEY_COLUMN in record ? record : withKey(key, record);
  });
}

/** The rows of a JSON document, in any of the shapes that scripts and datasets give a table. */
export const recordsOf = (document: unknown): unknown[] =>
  (Array.isArray(document) ? document : isFields(document) ? listOf(document) : [document]).flatMap(
    byQuestion,
  );

import { storable } from '@/lib/contracts/values';
import { groupBy } from '@/lib/domain/agreement/units';
import { InputError } from '@/lib/domain/input-error';
import type { Metric, StudyCase } from '@/lib/domain/results/study-data';
import { readNumbers } from '../tables/number-column';
import { readTable } from '../tables/read-table';
import { nameKey, type Table, type TableRow } from '../tables/table';
import { columnsWith, roleOf } from './columns';
import { isMissingMark } from './values';

export interface ReadScores {
  metrics: Metric[];
  notes: string[];
}

const MAX_NAME_LENGTH = 100;
const isModel = (column: string): boolean => ['model', 'modelname', 'source'].includes(nameKey(column));

function caseFinder(
  table: Table,
  cases: StudyCase[],
  sourceIds: Record<string, string>,
): (row: TableRow) => StudyCase | undefined {
  const byNumber = new Map(cases.map((each) => [String(each.number), each]));
  const numberColumn = table.columns.find((column) => /^case(no|nr|number)?$/.test(nameKey(column)));
  if (numberColumn) return ({ cells }) => byNumber.get(cells[numberColumn].replace(/^case\s*|\.0$/gi, ''));

  const [column] = columnsWith(table.columns, 'patient');
  if (!column)
    throw new InputError(
      `${table.name}: it needs a column "case" with case numbers, or "patient" with patients' ids.`,
    );
  const [byPseudonym, bySourceId] = [
    groupBy(cases, ({ patient }) => patient),
    groupBy(cases, ({ patient }) => sourceIds[patient]),
  ];
  // The source's ids may look like pseudonyms, so one kind must explain the whole column.
  const hits = (found: Map<string, StudyCase[]>): number =>
    table.rows.filter(({ cells }) => found.has(cells[column])).length;
  const casesIn = (found: Map<string, StudyCase[]>): string =>
    table.rows.map(({ cells }) => found.get(cells[column])?.[0].id).join();
  if (
    hits(byPseudonym) > 0 &&
    hits(byPseudonym) === hits(bySourceId) &&
    casesIn(byPseudonym) !== casesIn(bySourceId)
  ) {
    throw new InputError(
      `${table.name}: the column ${column} could hold pseudonyms or the source's ids. Use a column "case".`,
    );
  }
  const byPatient = hits(byPseudonym) > hits(bySourceId) ? byPseudonym : bySourceId;
  return ({ number, cells }) => {
    const own = byPatient.get(cells[column]) ?? [];
    if (own.length < 2) return own[0];
    throw new InputError(
      `${table.name}, row ${number}: ${cells[column]} has ${own.length} cases. Use a column "case" with their numbers.`,
    );
  };
}

/** A table of automatic scores: a column that names the case, perhaps one for the model, and one for each metric. */
export async function readScores(
  bytes: Uint8Array,
  fileName: string,
  cases: StudyCase[],
  sourceIds: Record<string, string>,
): Promise<ReadScores> {
  const isKey = (column: string): boolean =>
    isModel(column) || ['case', 'patient'].includes(roleOf(column) ?? '');
  const table = await readTable(bytes, fileName, { isKnownColumn: isKey });
  const [findCase, modelColumn] = [caseFinder(table, cases, sourceIds), table.columns.find(isModel)];

  const firstRows = new Map<string, number>();
  const rows = table.rows.flatMap((row) => {
    const [found, model] = [findCase(row), (modelColumn && storable(row.cells[modelColumn])) || null];
    if (!found) return [];
    const earlier = firstRows.get(`${found.id} ${model}`);
    if (earlier)
      throw new InputError(
        `${table.name}, rows ${earlier} and ${row.number}: both score Case ${found.number}.`,
      );
    firstRows.set(`${found.id} ${model}`, row.number);
    return { ...row, caseId: found.id, model };
  });
  if (rows.length === 0) throw new InputError(`${table.name}: none of its rows names a case of this study.`);

  const notes = [...(table.notes ?? [])];
  if (rows.length < table.rows.length) {
    const first = table.rows.find((row) => !findCase(row))?.number;
    notes.push(
      `Rows that name no case of this study were left out: ${table.rows.length - rows.length}, from row ${first}.`,
    );
  }
  const scored = table.columns.filter(
    (column) => !isKey(column) && !['rowNumber', 'remark'].includes(roleOf(column) ?? ''),
  );
  const metrics = scored.flatMap((column): Metric[] => {
    const given = rows.filter(({ cells }) => !isMissingMark(cells[column]));
    const values = readNumbers(given.map(({ cells }) => cells[column]));
    if (values.every((value) => value === null)) {
      notes.push(`The column ${column} holds no numbers, and was left out.`);
      return [];
    }
    if (column.length > MAX_NAME_LENGTH)
      throw new InputError(`${table.name}: a metric's name may have at most ${MAX_NAME_LENGTH} characters.`);
    const scores = given.map(({ number, cells, caseId, model }, at) => {
      const value = values[at];
      if (value !== null) return { caseId, model, value };
      throw new InputError(
        `${table.name}, row ${number}, column ${column}: "${cells[column]}" is not a number.`,
      );
    });
    return [{ name: storable(column), scores }];
  });
  if (metrics.length === 0) throw new InputError(`${table.name}: it has no column of scores.`);
  return { metrics, notes };
}

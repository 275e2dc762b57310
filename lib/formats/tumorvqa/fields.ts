import { InputError } from '@/lib/domain/input-error';
import { pathParts, isTelling } from '@/lib/domain/cohort/scan-names';
import { nameKey, type Table, type TableRow } from '../tables/table';

/** Each field's column names, likeliest first. The JSON, the CSV and version 1 all spell them differently. */
export type Columns<Field extends string> = Record<Field, string[]>;

export const isColumnOf = (columns: Columns<string>): ((name: string) => boolean) => {
  const known = new Set(Object.values(columns).flat().map(nameKey));
  return (name) => known.has(nameKey(name));
};

/** Reads fields from a table's rows. What pandas writes for nothing is empty. */
export function fieldReader<Field extends string>(
  table: Table,
  columns: Columns<Field>,
): {
  has(field: Field): boolean;
  get(row: TableRow, field: Field): string;
  require(field: Field, what: string): void;
} {
  const named = new Map(
    Object.entries<string[]>(columns).map(([field, names]) => [
      field,
      names.flatMap((name) => table.columns.filter((column) => nameKey(column) === nameKey(name))),
    ]),
  );
  const has = (field: Field): boolean => Boolean(named.get(field)?.length);
  return {
    has,
    get: ({ cells }, field) =>
      named
        .get(field)
        ?.map((column) => cells[column])
        .find((cell) => cell && !/^(?:nan|<NA>)$/i.test(cell)) ?? '',
    require(field, what) {
      if (has(field)) return;
      throw new InputError(
        `${table.name}: no column holds ${what}. Name one ${columns[field][0]}; it has ${table.columns.slice(0, 12).join(', ')}.`,
      );
    },
  };
}

/** `BDMAP_1/ct.nii.gz` and `BDMAP_1.nii.gz` are both the image BDMAP_1. Null for a path that names none. */
export const imageIdOf = (path: string): string | null => pathParts(path).findLast(isTelling) ?? null;

/** What a predictions file may call a question, the surest first. */
export function questionKeys(of: {
  itemId?: string;
  qid?: string;
  imageId?: string;
  question?: string;
}): string[] {
  const image = of.imageId && (imageIdOf(of.imageId) ?? of.imageId).toLowerCase();
  return [
    of.itemId && `item ${of.itemId}`,
    of.qid && image && `qid ${of.qid} of ${image}`,
    of.qid && `qid ${of.qid}`,
    of.question && image && `asked of ${image}: ${nameKey(of.question)}`,
  ].filter((key): key is string => Boolean(key));
}

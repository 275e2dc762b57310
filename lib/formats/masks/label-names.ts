import { createGunzip } from 'node:zlib';
import { InputError } from '@/lib/domain/input-error';
import { fileChunks, firstBytes, readStart, through } from '../scans/files/source-file';
import type { VolumeSource } from '../scans/found-scan';
import { TEXT_HEADER_BYTES } from '../scans/volume-file/text-header';
import { decodeText } from '../tables/decode-text';
import { readTable } from '../tables/read-table';
import { nameKey } from '../tables/table';
import { MOST_LABELS, tidyName } from './drawn-masks';

/** The name of each value of a label map. */
export type LabelNames = Map<number, string>;

const isLabel = (value: unknown): boolean => /^\d+(\.0+)?$/.test(String(value).trim());

function namesOf(pairs: [unknown, unknown][]): LabelNames | null {
  const usable = pairs.flatMap(([value, name]): [number, string][] =>
    isLabel(value) && Number(value) > 0 && typeof name === 'string' && tidyName(name)
      ? [[Number(value), tidyName(name)]]
      : [],
  );
  return usable.length > 0 && usable.length <= MOST_LABELS ? new Map(usable) : null;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The label table that TotalSegmentator puts between a NIfTI header and its voxels. */
function caretNames(header: string): LabelNames | null {
  const labels = header.matchAll(
    /<Label\s[^<>]*?Key="(\d+)"[^<>]*>\s*(?:<!\[CDATA\[(.{0,200}?)\]\]>|([^<]*))/g,
  );
  return namesOf(
    [...labels].map(([, value, literal, text]) => [
      value,
      literal ?? text.replace(/&(amp|lt|gt|quot|apos);/g, (_, entity: string) => ENTITIES[entity]),
    ]),
  );
}

/** The fields that 3D Slicer puts in a `.seg.nrrd` header. */
function slicerNames(header: string): LabelNames | null {
  const fields = (name: string): Map<string, string> =>
    new Map(
      [...header.matchAll(new RegExp(`^Segment(\\d+)_${name}:=(.*)$`, 'gm'))].map(([, n, text]) => [n, text]),
    );
  const values = fields('LabelValue');
  return namesOf([...fields('Name')].map(([segment, name]) => [values.get(segment) ?? 1, name]));
}

/** Null where the label map's own header names nothing. */
export async function namesInHeader({ format, header: { data } }: VolumeSource): Promise<LabelNames | null> {
  const bytes =
    format === 'nifti' && data.unpackedOffset !== null
      ? await firstBytes(
          through(fileChunks(data.file), createGunzip()),
          Math.min(data.unpackedOffset, TEXT_HEADER_BYTES),
        )
      : await readStart(data.file, Math.max(1, Math.min(data.fileOffset, TEXT_HEADER_BYTES)));
  return (format === 'nifti' ? caretNames : slicerNames)(bytes.toString('utf8'));
}

/** `{"1": "liver"}` or `{"liver": 1}`, alone or as the `labels` of nnU-Net's `dataset.json`. */
function jsonNames(text: string): LabelNames | null {
  try {
    const parsed = JSON.parse(text) as { labels?: unknown };
    const entries = Array.isArray(parsed) ? [] : Object.entries(parsed.labels ?? parsed);
    return namesOf(entries.map(([key, value]) => (isLabel(key) ? [key, value] : [value, key])));
  } catch {
    return null;
  }
}

/** ITK-SNAP's label descriptions: a value, six numbers and a quoted name. */
const snapNames = (text: string): LabelNames | null =>
  namesOf(
    [...text.matchAll(/^ *(\d+)(?:[ \t]+[\d.]+){6}[ \t]+"(.*)"/gm)].map(([, value, name]) => [value, name]),
  );

const VALUE_COLUMN = /^(label)?(value|id|index|key|number)$|^(label|class(id|index)?)$/;
const NAME_COLUMN = /^((label|class|structure|segment|totalsegmentator)?name|structure|organ|label|class)$/;

/** A table with a column of values and a column of names, with or without a header. */
export async function readLabelNames(bytes: Uint8Array, fileName: string): Promise<LabelNames> {
  const text = decodeText(bytes);
  const written = jsonNames(text) ?? snapNames(text);
  if (written) return written;
  const isKnownColumn = (name: string): boolean =>
    VALUE_COLUMN.test(nameKey(name)) || NAME_COLUMN.test(nameKey(name));
  const { columns, rows } = await readTable(bytes, fileName, { isKnownColumn });
  const choose = (ofValues: boolean, known: RegExp): string | undefined => {
    const fitting = columns.filter((column) =>
      rows.every(({ cells }) => isLabel(cells[column]) === ofValues),
    );
    return (
      fitting.find((column) => known.test(nameKey(column))) ?? (columns.length === 2 ? fitting[0] : undefined)
    );
  };
  const [value, name] = [choose(true, VALUE_COLUMN), choose(false, NAME_COLUMN)];
  // Without a header, the first row was taken for one.
  const pairs = value && name ? [[value, name], ...rows.map(({ cells }) => [cells[value], cells[name]])] : [];
  const names = namesOf(pairs as [string, string][]);
  if (!names)
    throw new InputError(
      `${fileName}: a table of labels needs a column "value" of whole numbers and a column "name".`,
    );
  const twice = pairs.find(
    ([label, text]) => names.has(Number(label)) && names.get(Number(label)) !== tidyName(text),
  );
  if (twice) throw new InputError(`${fileName}: it gives the value ${twice[0]} two names.`);
  return names;
}

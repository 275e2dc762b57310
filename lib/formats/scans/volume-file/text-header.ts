import { Refusal } from '../refusal';

export const TEXT_HEADER_BYTES = 1 << 20;

/** The fields of a MetaImage or NRRD header, under lower-case names. */
export class TextHeader {
  readonly fields = new Map<string, string>();

  /** The first of `names` that is present. */
  text(...names: string[]): string | undefined {
    return names.map((name) => this.fields.get(name.toLowerCase())).find((value) => value !== undefined);
  }

  required(name: string): string {
    const value = this.text(name);
    if (!value) throw new Refusal(`its header lacks "${name}"`);
    return value;
  }

  /** The field must hold exactly `count` numbers, if it is present. */
  numbers(count: number, ...names: string[]): number[] | undefined {
    const text = this.text(...names);
    if (text === undefined) return undefined;
    const values = (text.match(/[^\s(),]+/g) ?? []).map(Number);
    if (values.length !== count || !values.every(Number.isFinite)) {
      throw new Refusal(`"${names[0]}" in its header should hold ${count} number${count === 1 ? '' : 's'}`);
    }
    return values;
  }

  requiredNumbers(count: number, name: string): number[] {
    this.required(name);
    return this.numbers(count, name) ?? [];
  }
}

/** Each line, with the offset of the byte after it. */
export function* headerLines(bytes: Buffer): Generator<{ line: string; end: number }> {
  for (let start = 0; start < bytes.length;) {
    const newline = bytes.indexOf('\n', start);
    const end = newline < 0 ? bytes.length : newline + 1;
    yield { line: bytes.toString('utf8', start, end).trim(), end };
    start = end;
  }
}

/** Both formats can also spread the voxels over a list or a numbered run of files. */
export function checkSingleDataFile(name: string): void {
  if (/^LIST\b/.test(name) || /%\d*d/.test(name)) {
    throw new Refusal('its voxels are spread over several files, which is not supported; save it as one');
  }
}

import { ATTRIBUTES, type Dataset, type Keyword } from '@/lib/formats/dicom-out/dataset';

export type Filter = Partial<Record<Keyword, string>>;

/** Attributes that DeltaRead does not send are ignored, as are `includefield` and `fuzzymatching`. */
export function filterOf(query: URLSearchParams): Filter {
  const filter: Filter = {};
  for (const [keyword, [tag, vr]] of Object.entries(ATTRIBUTES)) {
    const values = [...query]
      .filter(([name, value]) => (name === keyword || name.toUpperCase() === tag) && value !== '')
      .map(([, value]) => value);
    // Clients send a list of UIDs with commas, with backslashes, or by repeating the name.
    if (values.length > 0)
      filter[keyword as Keyword] = vr === 'UI' ? values.join().replaceAll('\\', ',') : values[0];
  }
  return filter;
}

/** `*` is any run of characters and `?` any one. Without a regular expression, so that no pattern is slow. */
function fitsPattern(text: string, pattern: string): boolean {
  let reached = [true, ...Array.from(text, () => false)];
  const characters = [...text];
  for (const wanted of pattern) {
    const first = reached.indexOf(true);
    if (first < 0) return false;
    const before = reached;
    reached = before.map((_, at) =>
      wanted === '*'
        ? at >= first
        : at > 0 && before[at - 1] && (wanted === '?' || wanted === characters[at - 1]),
    );
  }
  return reached[characters.length];
}

function fits(value: string, wanted: string, vr: string): boolean {
  if (vr === 'UI' || vr === 'CS') return wanted.split(/[,\\]/).some((one) => fitsPattern(value, one));
  if ((vr === 'DA' || vr === 'TM') && wanted.includes('-')) {
    const [from, to] = wanted.split('-');
    return value !== '' && value >= from && (to === '' || value <= to);
  }
  return vr === 'PN' ? fitsPattern(value.toLowerCase(), wanted.toLowerCase()) : fitsPattern(value, wanted);
}

/** Matching as in DICOM PS3.4 C.2.2.2. An attribute of another level does not restrict. */
export function matches(dataset: Dataset, filter: Filter): boolean {
  return (Object.entries(filter) as [Keyword, string][]).every(([keyword, wanted]) => {
    const value = dataset[keyword];
    return (
      value === undefined ||
      [value ?? ''].flat().some((one) => fits(String(one), wanted, ATTRIBUTES[keyword][1]))
    );
  });
}

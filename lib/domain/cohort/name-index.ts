import { ctRateExam, isTelling, pathEndings } from './scan-names';

/** CT-RATE's volumes have names of their own, whatever folder a table puts them in. */
const endingsOf = (path: string): string[] => pathEndings(path).slice(ctRateExam(path) ? -1 : 0);

function put<Value>(index: Map<string, Set<Value>>, key: string, value: Value): void {
  index.set(key, (index.get(key) ?? new Set<Value>()).add(value));
}

/**
 * Finds things by the paths that tables give them. Two paths match where one is the end of the other, so that
 * `a/ct.nii` never answers for an absent `b/ct.nii`.
 */
export class NameIndex<Value> {
  private readonly byEnding = new Map<string, Set<Value>>();
  private readonly byWhole = new Map<string, Set<Value>>();

  add(path: string, value: Value): void {
    const endings = endingsOf(path);
    for (const ending of endings) put(this.byEnding, ending, value);
    if (isTelling(path)) put(this.byWhole, endings[0], value);
  }

  find(path: string): Value[] {
    const endings = endingsOf(path);
    const found = this.byEnding.get(endings[0]) ?? endings.map((end) => this.byWhole.get(end)).find(Boolean);
    return [...(found ?? [])];
  }
}

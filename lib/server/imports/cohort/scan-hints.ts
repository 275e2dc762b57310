import { NameIndex } from '@/lib/domain/cohort/name-index';
import { ctRateExam, pathParts } from '@/lib/domain/cohort/scan-names';
import { InputError } from '@/lib/domain/input-error';
import type { TextRow } from '@/lib/formats/case-table/text-rows';
import type { FoundScan } from '@/lib/formats/scans/found-scan';

export interface Hint {
  patient?: string;
  date?: string;
  /** A table pairs it with this earlier scan, and so gives it the same patient. */
  follows?: FoundScan;
}

/** What a table may call a scan: its path, its folder, or its UIDs. */
export function namesOf({ path, identity }: FoundScan): string[] {
  const folder = pathParts(path).slice(0, -1).join('/');
  return [path, folder, identity.studyUid, identity.seriesUid].filter((name): name is string =>
    Boolean(name),
  );
}

/** Of several with one name, such as `baseline.nii.gz`, those that fit; all, if none does. */
export function narrowed<Value>(values: Value[], fits: (value: Value) => boolean): Value[] {
  const fitting = values.filter(fits);
  return fitting.length > 0 ? fitting : values;
}

/** What tables say about whose a scan is and when it was taken, for files that do not say so themselves. */
export class ScanHints {
  private readonly index = new NameIndex<FoundScan>();
  private readonly hints = new Map<string, Hint>();
  /** The scans that a listed pair names one by one. */
  readonly listed = new Set<string>();

  constructor(scans: FoundScan[]) {
    for (const scan of scans) for (const name of namesOf(scan)) this.index.add(name, scan);
  }

  named(name: string): FoundScan[] {
    return this.index.find(name);
  }

  /** The series of one exam share a hint. */
  of({ identity, id, facts }: FoundScan): Hint {
    const key = identity.studyUid ? `${identity.studyUid} ${facts.date}` : id;
    const hint = this.hints.get(key) ?? {};
    this.hints.set(key, hint);
    return hint;
  }

  add(row: TextRow): void {
    if (row.scan) this.note(row, row.scan, row.dates.exam);
    if (!row.pair) return;
    const baseline = this.note(row, row.pair.baseline, row.dates.baseline);
    const followup = this.note(row, row.pair.followup, row.dates.followup);
    for (const scans of [baseline, followup]) if (scans.length === 1) this.listed.add(scans[0].id);
    if (baseline.length === 1 && followup.length === 1 && !this.chainTo(baseline[0]).includes(followup[0]))
      this.of(followup[0]).follows = baseline[0];
  }

  /** The scan and those that it follows, back to the earliest. */
  chainTo(scan: FoundScan): FoundScan[] {
    const chain = [scan];
    for (let earlier; (earlier = this.of(chain[0]).follows) && !chain.includes(earlier);)
      chain.unshift(earlier);
    return chain;
  }

  private note({ patient, place }: TextRow, name: string, date: string | null): FoundScan[] {
    const scans = narrowed(
      this.named(name),
      (scan) => patient !== null && pathParts(scan.path).includes(patient),
    );
    for (const scan of scans) {
      const hint = this.of(scan);
      if (
        patient &&
        hint.patient &&
        hint.patient !== patient &&
        !scan.identity.patientId &&
        !ctRateExam(scan.path)
      ) {
        throw new InputError(
          `${place}: it gives ${scan.path} to the patient "${patient}", and an earlier row gives it to "${hint.patient}". Check which column holds the patient.`,
        );
      }
      hint.patient ??= patient ?? undefined;
      // A folder may hold several dates, and one date for them all would make them one exam.
      if (scans.length === 1) hint.date ??= date ?? undefined;
    }
    return scans;
  }
}

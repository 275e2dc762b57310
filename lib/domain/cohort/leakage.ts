export interface SplitScan {
  patient: string;
  split: string | null;
  /** Null where no scan has come. */
  pixelsHash: string | null;
}

export interface Leak {
  kind: 'patientInSplits' | 'samePixels';
  /** Sorted, each once. */
  patients: string[];
  splits: string[];
  /** A sentence for the user. */
  message: string;
}

function groups(scans: SplitScan[], key: 'patient' | 'pixelsHash'): Pick<Leak, 'patients' | 'splits'>[] {
  const byKey = new Map<string, SplitScan[]>();
  for (const scan of scans) {
    const value = scan[key];
    if (value === null) continue;
    const group = byKey.get(value);
    if (group) group.push(scan);
    else byKey.set(value, [scan]);
  }
  return Array.from(byKey.values(), (group) => ({
    patients: [...new Set(group.map((scan) => scan.patient))].sort(),
    splits: [...new Set(group.flatMap((scan) => scan.split ?? []))].sort(),
  }));
}

const NAMED = 5;
const list = (names: string[]): string =>
  names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');

/** A patient in two splits, and the same pixels under two patients, whatever their splits. */
export function findLeaks(scans: SplitScan[]): Leak[] {
  const straddling = groups(scans, 'patient')
    .filter(({ splits }) => splits.length > 1)
    .map((group): Leak => ({
      kind: 'patientInSplits',
      ...group,
      message: `Patient ${group.patients[0]} is in more than one split: ${list(group.splits)}.`,
    }));
  const copied = groups(scans, 'pixelsHash')
    .filter(({ patients }) => patients.length > 1)
    .map((group): Leak => {
      const across = group.splits.length > 1 ? `, across the splits ${list(group.splits)}` : '';
      const message = `The same pixels are filed under the patients ${list(group.patients)}${across}.`;
      return { kind: 'samePixels', ...group, message };
    });
  // Two ids for one person share every scan, which is one finding.
  const distinct = new Map(
    [...straddling, ...copied].map((leak) => [JSON.stringify([leak.kind, leak.patients, leak.splits]), leak]),
  );
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, leak]) => leak);
}

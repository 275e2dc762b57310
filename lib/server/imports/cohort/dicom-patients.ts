import { groupBy } from '@/lib/formats/scans/dicom/split-series';
import type { FoundScan } from '@/lib/formats/scans/found-scan';

const PLACEHOLDER = /^[\s^]*(|0+|anon[a-z]*|unknown|none|n\/?a|no[ _]?(id|name)|patient|removed|x+)[\s^]*$/i;
const stated = (value: string | null): string | null =>
  value === null || PLACEHOLDER.test(value) ? null : value;

const wordsOf = ({ identity }: FoundScan): string[] =>
  stated(identity.patientName)
    ?.split('=')[0]
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/\p{L}{2,}|\d+/gu) ?? [];

/** A middle name may come and go; another name or another issuer is another person. */
function mayBeOnePerson(a: FoundScan, b: FoundScan): boolean {
  const [fewer, more] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  const [first, second] = [a.identity.issuer, b.identity.issuer];
  return fewer.every((word) => more.includes(word)) && (!first || !second || first === second);
}

export interface HeaderPatient {
  sourceId: string;
  /** Why the header's own id would not do. A table's id for the patient is then taken, if there is one. */
  doubt: string | null;
}

/** Whose each DICOM scan is. Where the headers leave it open, exams are kept apart. */
export function dicomPatients(scans: FoundScan[]): Map<FoundScan, HeaderPatient> {
  const patients = new Map<FoundScan, HeaderPatient>();
  for (const group of groupBy(scans, ({ identity }) => stated(identity.patientId) ?? '')) {
    const id = stated(group[0].identity.patientId);
    const distinct = groupBy(group, ({ identity }) => `${identity.patientName} ${identity.issuer}`).map(
      ([scan]) => scan,
    );
    const isShared = id !== null && distinct.some((a) => distinct.some((b) => !mayBeOnePerson(a, b)));
    for (const scan of group) {
      const { patientName, issuer, studyUid } = scan.identity;
      const person = [stated(patientName), issuer].filter(Boolean).join(', ');
      if (id === null) {
        const doubt = 'The files have no patient id. A table of scans and patients can give one.';
        patients.set(scan, { sourceId: stated(patientName) ?? studyUid ?? scan.path, doubt });
      } else if (isShared) {
        const doubt = `Files with another name or issuer also have the id "${id}", and were kept apart. A table of scans and patients can join them.`;
        patients.set(scan, { sourceId: `${id} (${person || studyUid})`, doubt });
      } else patients.set(scan, { sourceId: id, doubt: null });
    }
  }
  return patients;
}

import type { OpeningId } from '../images/opening';
import { sha256 } from '../storage/blob-store';

/*
 * A UID is `2.25.UUID.PART`: the assignment's or the case's id, under the root that DICOM gives to UUIDs
 * (PS3.5 B.2), then a digit for what is named and eleven from a hash. So two assignments of one scan share
 * no UID, and a UID leads back to its opening without a table. With a slice's number it fits 64 characters.
 */
const STUDY_DIGIT = { assignment: '1', case: '2' };
const SERIES_DIGIT = { assignment: '3', case: '4' };

function uidOf({ id }: OpeningId, digit: string, key: string): string {
  const part = BigInt(`0x${sha256(`${id} ${key}`)}`) % 10n ** 11n;
  return `2.25.${BigInt(`0x${id.replaceAll('-', '')}`)}.${digit}${String(part).padStart(11, '0')}`;
}

export const studyUidOf = (opening: OpeningId, examKey: string): string =>
  uidOf(opening, STUDY_DIGIT[opening.kind], examKey);

export const seriesUidOf = (opening: OpeningId, scanKey: string): string =>
  uidOf(opening, SERIES_DIGIT[opening.kind], scanKey);

/** Null for a UID that DeltaRead did not make. */
export function openingIn(uid: string): OpeningId | null {
  const [, number, digit] = /^2\.25\.(\d{1,39})\.([1-4])\d{11}(\.\d+)?$/.exec(uid) ?? [];
  if (!number) return null;
  const hex = BigInt(number).toString(16).padStart(32, '0');
  return {
    kind: digit === STUDY_DIGIT.case || digit === SERIES_DIGIT.case ? 'case' : 'assignment',
    id: hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  };
}

/** Viewers gather a patient's exams by this, so it too is the opening's and not the patient's. */
export const patientIdOf = ({ kind, id }: OpeningId): string => `${kind}-${id}`;

export function openingOfPatient(patientId: string): OpeningId | null {
  const [, kind, id] = /^(assignment|case)-([\da-f-]{36})$/.exec(patientId) ?? [];
  return kind ? { kind: kind as OpeningId['kind'], id } : null;
}

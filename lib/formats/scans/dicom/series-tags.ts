import type { DataSet } from 'dicom-parser';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import type { ScanIdentity } from '../found-scan';
import { code, decimal, frameGroup, item, TAG, text } from './tags';

/** What the files of one series normally share. */
export interface SeriesTags {
  facts: Pick<ScanFacts, 'date' | 'description' | 'kernel' | 'contrast'>;
  identity: Omit<ScanIdentity, 'geometryKnown' | 'sopUids'>;
  /** Equal for files that may form one scan. Badly anonymised files reuse UIDs, so these alone are not trusted. */
  key: string;
}

/** DICOM's YYYYMMDD, or the older YYYY.MM.DD, as YYYY-MM-DD; null if it is no day of the calendar. */
export function parseDate(value: string | null | undefined): string | null {
  const [, year, month, day] = /^(\d{4})[.-]?(\d\d)[.-]?(\d\d)$/.exec(value ?? '') ?? [];
  const date = new Date(`${year}-${month}-${day}T00:00Z`);
  return date.getUTCDate() === Number(day) && Number(year) > 0 ? `${year}-${month}-${day}` : null;
}

function parseTime(value: string | null): string | null {
  const [, hours, minutes = '00', seconds = '00'] =
    /^([012]\d):?([0-5]\d)?:?([0-5]\d)?/.exec(value ?? '') ?? [];
  return hours ? `${hours}:${minutes}:${seconds}` : null;
}

export function readSeriesTags(dataSet: DataSet): SeriesTags {
  const dates = [TAG.studyDate, TAG.seriesDate, TAG.acquisitionDate, TAG.contentDate].map((tag) =>
    parseDate(code(dataSet, tag)),
  );
  const agent = item(dataSet, TAG.contrastAgents);
  const burnedIn = code(dataSet, TAG.burnedInAnnotation);
  const facts = {
    date: dates.find((date) => date !== null) ?? null,
    description: text(dataSet, TAG.seriesDescription),
    kernel: text(frameGroup(dataSet, 0, TAG.reconstruction), TAG.kernel),
    contrast: text(dataSet, TAG.contrastAgent) ?? (agent ? text(agent, TAG.codeMeaning) : null),
  };
  const identity = {
    patientId: text(dataSet, TAG.patientId),
    patientName: text(dataSet, TAG.patientName),
    issuer: text(dataSet, TAG.issuer),
    studyUid: code(dataSet, TAG.studyUid),
    seriesUid: code(dataSet, TAG.seriesUid),
    frameOfReferenceUid: code(dataSet, TAG.frameOfReference),
    studyTime: parseTime(code(dataSet, TAG.studyTime)),
    studyDescription: text(dataSet, TAG.studyDescription),
    seriesNumber: decimal(dataSet, TAG.seriesNumber),
    bodyPart: text(dataSet, TAG.bodyPart),
    imageType: code(dataSet, TAG.imageType)?.split(/\s*\\\s*/) ?? [],
    burnedInAnnotation: burnedIn === null ? null : burnedIn === 'YES',
  };
  const { patientId, patientName, issuer, studyUid, seriesUid, seriesNumber } = identity;
  // An acquisition may cross midnight, so its date separates scans only where there is no other.
  const day = dates[0] ?? dates[1] ?? facts.date;
  return {
    facts,
    identity,
    key: JSON.stringify([patientId, patientName, issuer, studyUid, seriesUid, seriesNumber, day]),
  };
}

import { addDays } from '@/lib/domain/dates';
import type { TestApp } from './test-app';

/** A patient's shift is random, so a later date, rightly shifted, can fall on an earlier true one. This takes those out. */
export async function withoutShifted({ app }: TestApp, studyId: string, laterDates: string[], text: string) {
  const keys = await app.prisma.patientKey.findMany({ where: { studyId, dateShiftDays: { not: 0 } } });
  const shifted = keys.flatMap((key) => laterDates.map((date) => addDays(date, key.dateShiftDays)));
  return shifted.reduce((rest, date) => rest.replace(new RegExp(date.replaceAll('-', '-?'), 'g'), ''), text);
}

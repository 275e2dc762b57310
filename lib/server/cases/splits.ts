import { patientsApi } from '@/lib/contracts/patients';
import { dealSplits } from '@/lib/domain/cohort/splits';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { lockStudy } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { leaksIn } from './cohort-checks';

export const drawSplits = defineUseCase(
  patientsApi.split,
  async (app, actor, { studyId, shares, seed, replace }) => {
    await requirePi(app.prisma, actor, studyId);
    await app.prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      const patients = await tx.patient.findMany({
        where: { studyId, cases: { some: {} } },
        select: { pseudonym: true, split: true },
      });
      const copies = (await leaksIn(tx, studyId)).map((leak) => leak.patients);
      const dealt = dealSplits(
        new Map(patients.map(({ pseudonym, split }) => [pseudonym, replace ? null : split])),
        copies,
        shares,
        seed,
      );
      await tx.$executeRaw`
      WITH dealt AS (
        UPDATE "Patient" p SET split = given.split
        FROM unnest(${[...dealt.keys()]}::text[], ${[...dealt.values()]}::text[]) AS given (pseudonym, split)
        WHERE p."studyId" = ${studyId} AND p.pseudonym = given.pseudonym RETURNING p.id
      ) UPDATE "Exam" SET split = NULL WHERE split IS NOT NULL AND "patientId" IN (SELECT id FROM dealt)`;
      const detail = {
        seed,
        patients: dealt.size,
        shares: Object.entries(shares).map((share) => share.join(' ')),
      };
      await audit(tx, actor, { action: 'splits.draw', subjectId: studyId, studyId, detail });
    });
    return {};
  },
);

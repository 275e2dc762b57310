import type { Design, Purpose } from '@/lib/domain/study/design';
import { lot, LOTS } from '@/lib/domain/study/draw';
import { SESSIONS } from '@/lib/domain/study/schedule';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { nextPosition } from '../reading/turns';
import { currentProtocol } from './protocols';
import { spoiltPairs } from './spoilt';

export interface Claimant {
  studyId: string;
  userId: string;
  protocolId: string;
  design: Design;
}

/** Null unless the study has a pool and the person reads from it. */
export async function claimantIn(db: Transaction, studyId: string, userId: string): Promise<Claimant | null> {
  const { id: protocolId, design } = await currentProtocol(db, studyId);
  if (design?.allocation !== 'pool') return null;
  const isReader = (await db.member.count({ where: { studyId, userId, role: design.role } })) > 0;
  return isReader ? { studyId, userId, protocolId, design } : null;
}

const overlapOf = ({ readersPerCase }: Design): number => readersPerCase ?? LOTS - 1;

const openTo = ({ studyId, userId, design }: Claimant): Prisma.Sql => Prisma.sql`
  FROM "SampledCase" s
  WHERE s."studyId" = ${studyId} AND (s.purpose <> 'main' OR s.claims < ${overlapOf(design)})
    AND NOT EXISTS (
      SELECT 1 FROM "Assignment" a
      WHERE a."caseId" = s."caseId" AND a."readerId" = ${userId} AND a.role = ${design.role}::"Role")
    AND s."caseId" NOT IN (SELECT "caseId" FROM (${spoiltPairs({ studyId, role: design.role, userIds: [userId] })}) x)`;

export async function poolHasWorkFor(db: Transaction, studyId: string, userId: string): Promise<boolean> {
  const claimant = await claimantIn(db, studyId, userId);
  return (
    claimant !== null && (await db.$queryRaw<unknown[]>`SELECT 1 ${openTo(claimant)} LIMIT 1`).length > 0
  );
}

interface Offer {
  caseId: string;
  caseNumber: number;
  purpose: Purpose;
  planted: Prisma.JsonValue;
  /** Of its group: calibration, hidden checks, or main cases. */
  casesLeft: number;
  placesLeft: number;
}

/** Calibration first. Then hidden checks come at the rate that spreads them over the reader's likely share. */
async function nextOffer(tx: Transaction, claimant: Claimant, position: number): Promise<Offer | undefined> {
  const { studyId, userId, design } = claimant;
  const group = Prisma.sql`CASE s.purpose WHEN 'planted' THEN 'gold' ELSE s.purpose END`;
  const offers = await tx.$queryRaw<Offer[]>`
    SELECT DISTINCT ON (${group}) s."caseId", s."caseNumber", s.purpose::text, s.planted,
      (count(*) OVER kind)::int AS "casesLeft",
      (sum(${overlapOf(design)}::int - s.claims) OVER kind)::float AS "placesLeft"
    ${openTo(claimant)}
    WINDOW kind AS (PARTITION BY ${group})
    ORDER BY ${group}, md5(${`${design.seed}/${userId}/`} || s."caseNumber")`;
  const [calibration, check, main] = [['calibration'], ['gold', 'planted'], ['main']].map((purposes) =>
    offers.find(({ purpose }) => purposes.includes(purpose)),
  );
  if (calibration || !check || !main) return calibration ?? check ?? main;
  const readers = await tx.member.count({ where: { studyId, role: design.role } });
  const share = Math.min(main.casesLeft, main.placesLeft / readers);
  const isCheck =
    lot(design.seed, 'claim', userId, position) / LOTS < check.casesLeft / (check.casesLeft + share);
  return isCheck ? check : main;
}

/** The new assignment's id, or null where the pool has nothing more for this reader. */
export async function claimFromPool(tx: Transaction, claimant: Claimant): Promise<string | null> {
  const { studyId, userId: readerId, protocolId, design } = claimant;
  const position = await nextPosition(tx, studyId, readerId);
  for (let offer; (offer = await nextOffer(tx, claimant, position));) {
    const { caseId, purpose, planted } = offer;
    // The one conditional update: of readers who reach for a case's last place, the database lets one through.
    const { count } = await tx.sampledCase.updateMany({
      where: { caseId, ...(purpose === 'main' && { claims: { lt: overlapOf(design) } }) },
      data: { claims: { increment: 1 } },
    });
    if (count === 0) continue;
    const { id } = await tx.assignment.create({
      data: {
        caseId,
        readerId,
        protocolId,
        purpose,
        role: design.role,
        planted: planted ?? undefined,
        position: design.role === 'annotator' ? offer.caseNumber : position,
        session: purpose === 'calibration' ? SESSIONS.calibration : SESSIONS.first,
        openedAt: new Date(),
      },
    });
    return id;
  }
  return null;
}

/** With the study locked, after reads were withdrawn or restored, or the sample was drawn. */
export async function recountClaims(tx: Transaction, studyId: string, { role }: Design): Promise<void> {
  const held = Prisma.sql`(
    SELECT count(*) FROM "Assignment" a
    WHERE a."caseId" = s."caseId" AND a.role = ${role}::"Role" AND a.purpose = s.purpose AND a."withdrawnAt" IS NULL)`;
  await tx.$executeRaw`UPDATE "SampledCase" s SET claims = ${held} WHERE s."studyId" = ${studyId} AND claims <> ${held}`;
}

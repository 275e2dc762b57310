import { gridSchema } from '@/lib/contracts/imaging';
import { centreMm } from '@/lib/domain/imaging/grid';
import { subtract } from '@/lib/domain/imaging/vector';
import { translationRegistration, type RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import type { App } from '../app';
import type { Prisma, Scan } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { logFailure } from '../log';
import { noteUnusedRegistration } from '../withdrawal/late-blobs';

export const AWAITS_REGISTRATION = {
  registrationHash: null,
  baselineId: { not: null },
  followupId: { not: null },
} satisfies Prisma.CaseWhereInput;

/** So that the case stays readable, and says why its panes may not match. */
async function alignCentres(
  app: App,
  baseline: Scan,
  followup: Scan,
): Promise<{ hash: string; quality: RegistrationQuality }> {
  const quality: RegistrationQuality = {
    score: 0,
    grade: 'poor',
    reason: 'The scans could not be registered.',
  };
  const offsetMm = subtract(
    centreMm(gridSchema.parse(followup.grid)),
    centreMm(gridSchema.parse(baseline.grid)),
  );
  return {
    hash: await app.store.put([encodeRegistration(translationRegistration(offsetMm, quality))]),
    quality,
  };
}

type Registered = Awaited<ReturnType<typeof alignCentres>>;

async function settle(
  app: App,
  caseId: string,
  register: (baseline: Scan, followup: Scan) => Promise<Registered>,
): Promise<void> {
  const where = { id: caseId, ...AWAITS_REGISTRATION };
  const found = await app.prisma.case.findFirst({ where, include: { baseline: true, followup: true } });
  if (!found?.baseline || !found.followup) return;
  const { baseline, followup } = found;
  const { hash, quality } = await register(baseline, followup);
  const { count } = await app.prisma.case.updateMany({
    // A scan that was corrected meanwhile has a job of its own.
    where: { ...where, baselineId: baseline.id, followupId: followup.id },
    data: { registrationHash: hash, registrationQuality: asJson(quality) },
  });
  if (count === 0) await noteUnusedRegistration(app, found, hash, [baseline.manifestHash]);
}

export function registerCase(app: App, caseId: string, signal: AbortSignal): Promise<void> {
  return settle(app, caseId, (baseline, followup) => {
    const manifestHashes = { baseline: baseline.manifestHash, followup: followup.manifestHash };
    return app
      .runTask('registerStoredPair', { store: app.store.place, manifestHashes }, { signal })
      .catch((error: unknown) => {
        throwIfInterrupted(error, signal);
        logFailure('Registering a case failed.', error, { caseId });
        return alignCentres(app, baseline, followup);
      });
  });
}

export const registrationJobs: JobKind = {
  run: registerCase,
  pending: ({ prisma }) => prisma.case.findMany({ where: AWAITS_REGISTRATION, select: { id: true } }),
  giveUp: (app, caseId) => settle(app, caseId, (...scans) => alignCentres(app, ...scans)),
};

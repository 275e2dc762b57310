import { gridSchema } from '@/lib/contracts/imaging';
import { centreMm } from '@/lib/domain/imaging/grid';
import { subtract } from '@/lib/domain/imaging/vector';
import { translationRegistration, type RegistrationQuality } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import type { App } from '../app';
import type { Prisma, Scan } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { logFailure } from '../log';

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

export async function registerCase(app: App, caseId: string, signal: AbortSignal): Promise<void> {
  const where = { id: caseId, ...AWAITS_REGISTRATION };
  const found = await app.prisma.case.findFirst({ where, include: { baseline: true, followup: true } });
  if (!found?.baseline || !found.followup) return;
  const { baseline, followup } = found;
  const manifestHashes = { baseline: baseline.manifestHash, followup: followup.manifestHash };
  const { hash, quality } = await app
    .runTask('registerStoredPair', { storeFolder: app.store.folder, manifestHashes }, { signal })
    .catch((error: unknown) => {
      signal.throwIfAborted();
      logFailure('Registering a case failed.', error, { caseId });
      return alignCentres(app, baseline, followup);
    });
  await app.prisma.case.updateMany({
    // A scan that was corrected meanwhile has a job of its own.
    where: { ...where, baselineId: baseline.id, followupId: followup.id },
    data: { registrationHash: hash, registrationQuality: asJson(quality) },
  });
}

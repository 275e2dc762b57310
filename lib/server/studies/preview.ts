import { ApiError } from '@/lib/contracts/api-error';
import { setupApi, setupSchema } from '@/lib/contracts/setup';
import { unfitness } from '@/lib/domain/study/sample';
import type { Setup } from '@/lib/domain/study/templates';
import { isBlinded, requirePi, requireUser } from '../auth/permissions';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { currentProtocol } from './protocols';
import { loadCandidates } from './sampling';

async function firstFitCase(db: Transaction, studyId: string, setup: Setup | null): Promise<number> {
  if (!setup) return 1;
  const fit = (await loadCandidates(db, studyId, setup)).filter((one) => !unfitness(setup.design, one));
  if (fit.length === 0)
    throw new ApiError('invalid', 'No case has what this protocol judges. Import some first.');
  return (fit.find(({ hasScans }) => hasScans) ?? fit[0]).number;
}

/** A preview is an assignment of the PI's own, so that it goes through the very code that a read does. */
export const openPreview = defineUseCase(
  setupApi.preview,
  async ({ prisma }, actor, { studyId, caseNumber }) => {
    const { study } = await requirePi(prisma, actor, studyId);
    const { id: protocolId, protocol, design } = await currentProtocol(prisma, studyId);
    if (design && (await isBlinded(prisma, actor, studyId))) {
      throw new ApiError(
        'forbidden',
        'You are also a reader in this study, so open its cases from your worklist.',
      );
    }
    const setup = setupSchema.nullable().parse(study.draft) ?? (design && { protocol, design });
    const number = caseNumber ?? (await firstFitCase(prisma, studyId, setup));
    const shown = await prisma.case.findUnique({ where: { studyId_number: { studyId, number } } });
    if (!shown) throw new ApiError('invalid', `This study has no case ${number}.`);
    const key = {
      caseId: shown.id,
      readerId: requireUser(actor).id,
      role: 'pi',
      purpose: 'preview',
    } as const;
    const { id } = await prisma.assignment.upsert({
      where: { caseId_readerId_role_purpose: key },
      create: { ...key, protocolId, position: number, openedAt: new Date() },
      update: { protocolId },
    });
    return { assignmentId: id };
  },
);

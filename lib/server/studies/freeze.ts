import { ApiError } from '@/lib/contracts/api-error';
import { setupApi, type Forecast } from '@/lib/contracts/setup';
import { setupFaults } from '@/lib/domain/study/setup-faults';
import type { Setup } from '@/lib/domain/study/templates';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requirePi } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { assignCases, settleReadCases } from './assign';
import { currentProtocol, ORDINARY_READ, versionOf } from './protocols';
import { UNOPENED } from './redraw';
import { sampleStudy, type DrawnSample } from './sampling';

async function forecast(
  db: Transaction,
  studyId: string,
  setup: Setup,
  { flow, cases }: DrawnSample,
): Promise<Forecast> {
  const { role, sampleSize, readersPerCase, planted } = setup.design;
  const versions = (await db.protocol.findMany({ where: { studyId } })).map(versionOf);
  const readers = await db.member.count({ where: { studyId, role } });
  const begun = await db.assignment.findMany({
    where: { ...ORDINARY_READ, role, protocol: { studyId }, startedAt: { not: null } },
    select: { caseId: true, protocolId: true },
  });
  const main = new Set(cases.filter(({ purpose }) => purpose === 'main').map(({ id }) => id));
  const strays = begun.filter(({ caseId }) => !main.has(caseId)).length;
  const askedLess = versions
    .filter(({ protocol }) => setup.protocol.kinds.some((kind) => !protocol.kinds.includes(kind)))
    .map(({ id }) => id);
  const partial = begun.filter(
    ({ caseId, protocolId }) => main.has(caseId) && askedLess.includes(protocolId),
  ).length;
  const faults = setupFaults(
    setup,
    versions.flatMap(({ protocol }) => protocol.rubric),
  );
  if (faults.length === 0 && flow.planted < planted)
    faults.push(
      `Only ${flow.planted} of the ${planted} errors can be planted: too few unread cases have text that takes these kinds.`,
    );
  if (flow.main === 0)
    faults.push('No case is left for the sample. Import cases that have what this protocol judges.');
  const warnings = [
    sampleSize !== null &&
      flow.main > 0 &&
      flow.main < sampleSize &&
      `The sample has only ${flow.main} of the ${sampleSize} cases asked for.`,
    sampleSize !== null &&
      flow.main > sampleSize &&
      `The sample keeps all ${flow.main} cases that readers have opened.`,
    readers < (readersPerCase ?? 1) &&
      `The study has ${readers} of the ${readersPerCase ?? 1} ${role}s that a case needs. Those who join later get their share.`,
    partial > 0 &&
      `Reads from a version that asked for other things (${partial}) fill places in this sample, and their readers will not be asked again. For a different task, create a new study.`,
    strays > 0 &&
      `Reads that were begun outside this sample (${strays}) stay, under the version that they saw.`,
  ];
  return { flow, readers, faults, warnings: warnings.filter((warning) => warning !== false) };
}

export const forecastSetup = defineUseCase(setupApi.forecast, async (app, actor, { studyId, setup }) => {
  await requirePi(app.prisma, actor, studyId);
  return forecast(app.prisma, studyId, setup, await sampleStudy(app.prisma, studyId, setup));
});

/** Makes the set-up the study's next version, and draws its sample and schedule. The study must be locked. */
export async function freezeSetup(
  tx: Transaction,
  actor: Actor,
  studyId: string,
  setup: Setup,
  note: string,
): Promise<number> {
  const sample = await sampleStudy(tx, studyId, setup);
  const { faults } = await forecast(tx, studyId, setup, sample);
  if (faults.length > 0) throw new ApiError('invalid', faults.join(' '));
  const version = (await currentProtocol(tx, studyId)).version + 1;
  const { id } = await tx.protocol.create({
    data: {
      studyId,
      version,
      note,
      content: asJson(setup.protocol),
      design: asJson(setup.design),
      flow: asJson(sample.flow),
    },
  });
  await tx.study.update({ where: { id: studyId }, data: { draft: Prisma.DbNull } });
  await tx.sampledCase.deleteMany({ where: { studyId } });
  await tx.sampledCase.createMany({
    data: sample.cases.map(({ id: caseId, number, purpose, stratum, planted }) => ({
      caseId,
      studyId,
      caseNumber: number,
      purpose,
      stratum,
      planted: planted ? asJson(planted) : undefined,
    })),
  });
  const planned = { ...UNOPENED, protocol: { studyId }, withdrawnAt: null };
  // From a clean slate, so that the schedule follows from the seed and from nothing that was planned before.
  await tx.assignment.deleteMany({ where: { ...planned, role: { in: ['physician', setup.design.role] } } });
  await tx.assignment.updateMany({ where: planned, data: { protocolId: id } });
  await assignCases(tx, studyId, {});
  const cases = await tx.case.findMany({ where: { studyId }, select: { id: true } });
  await settleReadCases(
    tx,
    cases.map((one) => one.id),
  );
  const { template, seed } = setup.design;
  await audit(tx, actor, {
    action: 'protocol.freeze',
    subjectId: id,
    studyId,
    detail: { version, template, seed, cases: sample.flow.main },
  });
  return version;
}

export const freezeProtocol = defineUseCase(
  setupApi.freeze,
  (app, actor, { studyId, setup, follows, note }) =>
    app.prisma.$transaction(async (tx) => {
      await requirePi(tx, actor, studyId);
      await lockStudy(tx, studyId);
      const { version, design } = await currentProtocol(tx, studyId);
      if (version !== follows)
        throw new ApiError(
          'conflict',
          `Version ${version} was frozen meanwhile. Reload the page and look it over first.`,
        );
      if (design && !note) throw new ApiError('invalid', 'Say what changed since the last version, and why.');
      return { version: await freezeSetup(tx, actor, studyId, setup, note) };
    }),
);

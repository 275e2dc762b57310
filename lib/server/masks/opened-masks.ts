import { ApiError } from '@/lib/contracts/api-error';
import type { MaskAddress } from '@/lib/contracts/mask-address';
import { masksApi } from '@/lib/contracts/masks';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { MASK_KINDS, type MaskKind } from '@/lib/domain/masks/mask-set';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy } from '../auth/permissions';
import type { Scan } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { requireOpening } from '../images/opening';
import { requireAssignment } from '../reading/own-assignment';
import { sha256 } from '../storage/blob-store';
import { currentProtocol } from '../studies/protocols';
import { defineUseCase } from '../use-case';
import { addMasks, newestMasks } from './mask-sets';

const KINDS_SHOWN: Record<Protocol['masks'], readonly MaskKind[]> = {
  off: [],
  predicted: ['predicted'],
  reference: MASK_KINDS,
  correct: MASK_KINDS,
};

interface Access {
  mode: Protocol['masks'];
  /** They see reference masks as a PI, and not because the protocol shows them. */
  unblinds: boolean;
}

/** Annotators see the reference answers, and so the masks. Physicians see what their protocol shows. */
async function accessOf(
  db: Transaction,
  actor: Actor,
  { opening, openingId }: MaskAddress,
  studyId: string,
): Promise<Access> {
  const viewOnly = (mode: Protocol['masks']): Protocol['masks'] => (mode === 'correct' ? 'reference' : mode);
  if (opening === 'assignment') {
    const { role, protocol, purpose, submittedAt } = await requireAssignment(db, actor, openingId);
    const mode = role === 'annotator' ? 'correct' : protocol.masks;
    return {
      mode: purpose === 'preview' || submittedAt ? viewOnly(mode) : mode,
      unblinds: purpose === 'preview',
    };
  }
  const { roles } = await requireStudy(db, actor, studyId);
  if (actor.isOperator || roles.includes('pi') || roles.includes('annotator'))
    return { mode: 'correct', unblinds: roles.includes('physician') || !roles.includes('annotator') };
  return { mode: viewOnly((await currentProtocol(db, studyId)).protocol.masks), unblinds: false };
}

interface OpenedMasks extends Access {
  studyId: string;
  scans: Record<Timepoint, Scan | null>;
}

async function openMasks(db: Transaction, actor: Actor, address: MaskAddress): Promise<OpenedMasks> {
  const { studyId, caseId } = await requireOpening(db, actor, {
    kind: address.opening,
    id: address.openingId,
  });
  const scans = await db.case.findUniqueOrThrow({
    where: { id: caseId },
    select: { baseline: true, followup: true },
  });
  return { studyId, scans, ...(await accessOf(db, actor, address, studyId)) };
}

async function requireShown(
  db: Transaction,
  actor: Actor,
  { timepoint, kind, ...address }: MaskAddress & { timepoint: Timepoint; kind: MaskKind },
): Promise<OpenedMasks & { scan: Scan }> {
  const opened = await openMasks(db, actor, address);
  const scan = opened.scans[timepoint];
  if (!KINDS_SHOWN[opened.mode].includes(kind))
    throw new ApiError('forbidden', `This study does not show you its ${kind} masks.`);
  if (!scan) throw noMasks();
  if (opened.unblinds && kind === 'reference') await requireReadsLocked(db, actor, opened.studyId, 'answers');
  return { ...opened, scan };
}

const draftKeyOf = (actor: Actor, { openingId }: MaskAddress, scanId: string, kind: MaskKind): string =>
  sha256([actor.user?.id, openingId, scanId, kind].join()).slice(0, 24);

export const noMasks = (): ApiError => new ApiError('notFound', 'There are no such masks.');

export const listOfferedMasks = defineUseCase(masksApi.offered, async ({ prisma }, actor, address) => {
  const { scans, mode } = await openMasks(prisma, actor, address);
  const sets = [];
  for (const timepoint of TIMEPOINTS) {
    const scanId = scans[timepoint]?.id ?? '';
    for (const kind of KINDS_SHOWN[mode]) {
      const { version } = (
        await prisma.maskSet.aggregate({ where: { scanId, kind }, _max: { version: true } })
      )._max;
      if (version)
        sets.push({ timepoint, kind, version, draftKey: draftKeyOf(actor, address, scanId, kind) });
    }
  }
  return { sets, canCorrect: mode === 'correct' };
});

export const getMaskVoxels = defineUseCase(masksApi.voxels, async (app, actor, input) => {
  const { scan } = await requireShown(app.prisma, actor, input);
  const where = { scanId: scan.id, kind: input.kind, version: input.version };
  const found = await app.prisma.maskSet.findFirst({ where, select: { blobHash: true } });
  if (!found) throw noMasks();
  return new Response(await app.store.read(found.blobHash), {
    headers: { 'content-type': 'application/octet-stream' },
  });
});

/** Each correction holds a whole scan in memory, so they take turns. */
let lastCorrection: Promise<unknown> = Promise.resolve();

export const correctMasks = defineUseCase(masksApi.correct, async (app, actor, input) => {
  const { kind, changes } = input;
  const { scan, studyId, mode } = await requireShown(app.prisma, actor, input);
  if (mode !== 'correct')
    throw new ApiError('forbidden', 'You may look at these masks, but not correct them.');
  if (input.draftKey && input.draftKey !== draftKeyOf(actor, input, scan.id, kind))
    throw new ApiError(
      'conflict',
      'This date now has another scan than the one that you drew on. Reload the page.',
    );

  async function save(): Promise<{ version: number }> {
    const base = await newestMasks(app.prisma, scan.id, kind);
    if (!base) throw noMasks();
    const { blobHash, warnings } = base;
    const stored = await app.runTask(
      'storeCorrection',
      { store: app.store.place, manifestHash: scan.manifestHash, blobHash, warnings, changes },
      // It goes on if its sender leaves.
      { signal: new AbortController().signal },
    );
    const saved = await app.prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      if ((await tx.maskSet.count({ where: { scanId: scan.id, kind, version: { gt: base.version } } })) > 0)
        return null;
      const [authorId, changedLabels] = [
        actor.user?.id ?? null,
        [...new Set(changes.map(({ name }) => name))],
      ];
      return addMasks(
        tx,
        {
          ...stored,
          studyId,
          scanId: scan.id,
          kind,
          origin: 'correction',
          authorId,
          changedLabels,
        },
        actor,
      );
    });
    return saved ?? save();
  }

  const saving = lastCorrection.then(save);
  lastCorrection = saving.catch(() => {});
  return saving;
});

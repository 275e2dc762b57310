import { createHmac, timingSafeEqual } from 'node:crypto';
import { userSchema } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireUser } from '../auth/permissions';
import { mayUseDemo } from '../auth/session';
import { openedCase } from '../images/opened-case';
import { NO_SUCH_CASE, requireOpening, type OpeningId } from '../images/opening';
import { defineUseCase, type Exchange } from '../use-case';
import { configuredOhifUrl } from './config';
import { openingIn } from './uids';

const VERSION = 'dw1';
const LIFETIME_MS = 8 * 3_600_000;

/** Under the installation's secret, so that any of its processes takes a token that another made. */
const signature = (app: App, claims: string): string =>
  createHmac('sha256', app.auth.keyFor('dicomweb tokens')).update(claims).digest('base64url');

export const createToken = defineUseCase(dicomwebApi.createToken, async (app, actor, { studyUid }) => {
  const user = requireUser(actor);
  const id = openingIn(studyUid);
  if (!id) throw new ApiError('notFound', NO_SUCH_CASE);
  const { opening, scans } = await openedCase(app.prisma, await requireOpening(app.prisma, actor, id));
  await audit(app.prisma, actor, {
    action: 'dicomweb.token',
    subjectId: opening.id,
    studyId: opening.studyId,
  });
  const expiresAtMs = Date.now() + LIFETIME_MS;
  const claims = [VERSION, user.id, opening.kind, opening.id, expiresAtMs].join('.');
  const token = `${claims}.${signature(app, claims)}`;
  // OHIF's comparison takes the current exam first.
  const exams = new Set(
    ['followup', 'baseline'].flatMap(
      (role) => scans.find(({ timepoint }) => timepoint === role)?.studyUid ?? [],
    ),
  );
  const compare = exams.size > 1 ? '&hangingProtocolId=@ohif/hpCompare' : '';
  const ohifUrl = configuredOhifUrl();
  return {
    token,
    expiresAt: new Date(expiresAtMs).toISOString(),
    ohifLink: ohifUrl && `${ohifUrl}/viewer?StudyInstanceUIDs=${[...exams].join()}${compare}&token=${token}`,
  };
});

export interface Caller {
  actor: Actor;
  /** Set for a token, which reaches nothing else. */
  only: OpeningId | null;
}

/** A token stands for its maker, whose permission is checked again on each use. */
export async function callerOf(app: App, actor: Actor, { request }: Exchange): Promise<Caller> {
  const [, claims, signed] =
    /^Bearer (dw1\..+)\.([\w-]{43})$/.exec(request.headers.get('authorization') ?? '') ?? [];
  if (!claims) {
    if (!actor.isOperator) requireUser(actor);
    return { actor, only: null };
  }
  const [, userId, kind, id, expiresAtMs] = claims.split('.');
  const isValid =
    timingSafeEqual(Buffer.from(signed), Buffer.from(signature(app, claims))) &&
    Date.now() < Number(expiresAtMs);
  const user = isValid && (await app.prisma.user.findFirst({ where: { id: userId, deactivatedAt: null } }));
  if (!user || (user.kind !== 'person' && !mayUseDemo(app, actor)))
    throw new ApiError(
      'signedOut',
      'This token is no longer valid. Make another from the case in DeltaRead.',
    );
  return {
    actor: { ...actor, user: userSchema.parse(user), isOperator: false },
    only: { kind: kind as OpeningId['kind'], id },
  };
}

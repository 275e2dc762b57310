import { ApiError } from '@/lib/contracts/api-error';
import { instanceUidOf } from '@/lib/contracts/dicomweb';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { openedCase } from '../images/opened-case';
import { requireOpening, type OpeningId } from '../images/opening';
import type { Exchange } from '../use-case';
import type { Series } from './attributes';
import { callerOf, type Caller } from './tokens';
import { openingIn } from './uids';

export interface Address {
  studyUid: string;
  seriesUid?: string;
  instanceUid?: string;
}

const notFound = (): ApiError => new ApiError('notFound', 'There is no such study, series or instance.');

/** Every series that the opening shows, if the caller may see it. */
export async function seriesIn(app: App, { actor, only }: Caller, id: OpeningId): Promise<Series[]> {
  if (only && (only.kind !== id.kind || only.id !== id.id)) throw notFound();
  const opening = await requireOpening(app.prisma, actor, id);
  const { scans, case: found } = await openedCase(app.prisma, opening);
  return scans.map((scan) => ({
    opening,
    synthetic: found.synthetic,
    scan,
    exam: scans.filter(({ studyUid }) => studyUid === scan.studyUid),
  }));
}

/** The series at or under the address; never none. */
export async function reach(app: App, actor: Actor, address: Address, exchange: Exchange): Promise<Series[]> {
  const { studyUid, seriesUid } = address;
  const asker = [
    actor.user?.id,
    actor.isOperator,
    actor.isLocal,
    exchange.request.headers.get('authorization'),
  ];
  const id = openingIn(studyUid);
  const all = await app.recent.recall(['series', id, ...asker], async () => {
    const caller = await callerOf(app, actor, exchange);
    return id ? seriesIn(app, caller, id) : [];
  });
  const found = all.filter(
    ({ scan }) => scan.studyUid === studyUid && (seriesUid === undefined || scan.seriesUid === seriesUid),
  );
  if (found.length === 0) throw notFound();
  return found;
}

export function sliceOf({ scan }: Series, instanceUid: string): number {
  const k = Number(instanceUid.slice(scan.seriesUid.length + 1)) - 1;
  const isSlice = Number.isInteger(k) && k >= 0 && k < scan.grid.size[2];
  if (!isSlice || instanceUidOf(scan.seriesUid, k) !== instanceUid) throw notFound();
  if (scan.facts.missingSlices.includes(k)) throw new ApiError('notFound', 'The scan lacks this slice.');
  return k;
}

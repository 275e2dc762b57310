import { isApiError } from '@/lib/contracts/api-error';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import type { Dataset } from '@/lib/formats/dicom-out/dataset';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import type { OpeningId } from '../images/opening';
import { ownAssignments } from '../reading/own-assignment';
import { defineUseCase, type Exchange } from '../use-case';
import { RESULTS, type Series } from './attributes';
import { filterOf, matches, type Filter } from './match';
import { reach, seriesIn, type Address } from './reach';
import { jsonReply } from './replies';
import { callerOf, type Caller } from './tokens';
import { openingIn, openingOfPatient } from './uids';

const MAX_CASES = 100;
const MAX_RESULTS = 5000;

/** The cases that the filter names, or else the token's, or else the reads that the caller has still to do. */
async function candidates(app: App, { actor, only }: Caller, filter: Filter): Promise<OpeningId[]> {
  if (only) return [only];
  const uids = filter.StudyInstanceUID ?? filter.SeriesInstanceUID ?? filter.SOPInstanceUID;
  const patient = openingOfPatient(filter.PatientID?.replaceAll('*', '') ?? '');
  if (patient) return [patient];
  if (uids && uids !== '*') {
    const named = uids.split(',').flatMap((uid) => openingIn(uid) ?? []);
    return [...new Map(named.map((id) => [id.kind + id.id, id])).values()].slice(0, MAX_CASES);
  }
  if (actor.isOperator) return [];
  const reads = await app.prisma.assignment.findMany({
    where: { AND: [ownAssignments(actor), { submittedAt: null }] },
    select: { id: true },
    orderBy: [{ position: 'asc' }, { id: 'asc' }],
    take: MAX_CASES,
  });
  return reads.map(({ id }) => ({ kind: 'assignment', id }));
}

async function* seriesAnywhere(app: App, caller: Caller, filter: Filter): AsyncIterable<Series> {
  for (const id of await candidates(app, caller, filter)) {
    yield* await seriesIn(app, caller, id).catch((error: unknown) => {
      // What the caller may not see is simply not found.
      if (isApiError(error)) return [];
      throw error;
    });
  }
}

type Query = Partial<Address> & { limit?: number; offset: number };

function searching(
  level: keyof typeof RESULTS,
): (app: App, actor: Actor, query: Query, exchange: Exchange) => Promise<Response> {
  return async (app, actor, { studyUid, seriesUid, limit = Infinity, offset }, exchange) => {
    const filter = filterOf(new URL(exchange.request.url).searchParams);
    const searched = studyUid
      ? await reach(app, actor, { studyUid, seriesUid }, exchange)
      : seriesAnywhere(app, await callerOf(app, actor, exchange), filter);
    const size = Math.min(limit, MAX_RESULTS);
    const page: Dataset[] = [];
    let toSkip = offset;
    for await (const series of searched) {
      const found = RESULTS[level](series).filter((dataset) => matches(dataset, filter));
      page.push(...found.slice(toSkip));
      toSkip = Math.max(0, toSkip - found.length);
      if (page.length > size)
        return jsonReply(page.slice(0, size), 'There are additional results that can be requested');
    }
    return jsonReply(page);
  };
}

export const searchStudies = defineUseCase(dicomwebApi.searchStudies, searching('study'));
export const searchSeries = defineUseCase(dicomwebApi.searchSeries, searching('series'));
export const searchInstances = defineUseCase(dicomwebApi.searchInstances, searching('instance'));
export const searchStudySeries = defineUseCase(dicomwebApi.searchStudySeries, searching('series'));
export const searchStudyInstances = defineUseCase(dicomwebApi.searchStudyInstances, searching('instance'));
export const searchSeriesInstances = defineUseCase(dicomwebApi.searchSeriesInstances, searching('instance'));

import { randomUUID } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import { readingApi } from '@/lib/contracts/reading';
import { requireUser } from '../auth/permissions';
import { sha256 } from '../storage/blob-store';
import type { Frame } from '../storage/scan-store';
import { defineUseCase } from '../use-case';
import { NO_SUCH_READ, ownAssignments } from './own-assignment';

/** Differs for each assignment and each scan, so an address tells a reader nothing and can be cached for good. */
export const scanKeyOf = (assignmentId: string, scanId: string): string =>
  sha256(assignmentId + scanId).slice(0, 16);

/** A WADO-RS frame: one part of a multipart/related reply. */
function frameReply({ bytes, transferSyntax }: Frame): Response {
  const boundary = randomUUID();
  const type = 'application/octet-stream';
  const body = Buffer.concat([
    Buffer.from(`--${boundary}\r\nContent-Type: ${type}; transfer-syntax=${transferSyntax}\r\n\r\n`),
    bytes,
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
  return new Response(body, {
    headers: {
      'content-type': `multipart/related; type="${type}"; boundary=${boundary}`,
      'content-length': String(body.length),
      'cache-control': 'private, max-age=604800, immutable',
    },
  });
}

export const getFrame = defineUseCase(
  readingApi.frame,
  async (app, actor, { assignmentId, scanKey, frame }) => {
    const { id: readerId } = requireUser(actor);
    // One plain query, since a case is hundreds of these requests. It asks what ownAssignments asks.
    const reachable = await app.prisma.$queryRaw<{ id: string; manifestHash: string }[]>`
    SELECT s.id, s."manifestHash" FROM "Assignment" a
    JOIN "Case" c ON c.id = a."caseId"
    JOIN "Member" m ON m."studyId" = c."studyId" AND m."userId" = a."readerId" AND m.role = a.role
    JOIN "Scan" s ON s.id IN (c."baselineId", c."followupId")
    WHERE a.id = ${assignmentId} AND a."readerId" = ${readerId}`;
    const scan = reachable.find(({ id }) => scanKeyOf(assignmentId, id) === scanKey);
    if (!scan) throw new ApiError('notFound', NO_SUCH_READ);
    const found = await app.store.frame(await app.store.manifest(scan.manifestHash), frame - 1);
    if (!found) throw new ApiError('notFound', `This scan has no frame ${frame}.`);
    return frameReply(found);
  },
);

export const getRegistration = defineUseCase(
  readingApi.registration,
  async (app, actor, { assignmentId }) => {
    const found = await app.prisma.case.findFirst({
      where: { assignments: { some: { id: assignmentId, ...ownAssignments(actor) } } },
    });
    if (!found) throw new ApiError('notFound', NO_SUCH_READ);
    if (!found.registrationHash) throw new ApiError('notFound', 'This case has no registration yet.');
    return new Response(await app.store.read(found.registrationHash), {
      headers: { 'content-type': 'application/octet-stream' },
    });
  },
);

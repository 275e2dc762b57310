import { Prisma } from '../db/generated/client';
import { sha256 } from '../storage/blob-store';
import type { OwnAssignment } from './own-assignment';

/** The id by which a reader knows a version of an item. Were it the same in two reads, it would give a repeat away. */
export const itemKeyOf = ({ id }: Pick<OwnAssignment, 'id'>, itemVersionId: string): string =>
  sha256(id + itemVersionId).slice(0, 24);

/** The same in SQL, so that a save fetches one version and not all of its case's. */
export const itemKeyIn = ({ id }: Pick<OwnAssignment, 'id'>, itemVersionId: Prisma.Sql): Prisma.Sql =>
  Prisma.sql`left(encode(sha256(convert_to(${id}::text || ${itemVersionId}, 'UTF8')), 'hex'), 24)`;

import { sha256 } from '../storage/blob-store';
import type { OwnAssignment } from './own-assignment';

/** The id by which a reader knows a version of an item. Were it the same in two reads, it would give a repeat away. */
export const itemKeyOf = ({ id }: Pick<OwnAssignment, 'id'>, itemVersionId: string): string =>
  sha256(id + itemVersionId).slice(0, 24);

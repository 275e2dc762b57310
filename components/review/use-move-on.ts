import { useQueryClient } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { call } from '@/lib/client/api';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { readHref } from './read-href';

/** Gives a function that saves every edit of the read, and then says which revisions are on screen. */
export function useSavedRevisions({ id, items }: Assignment): () => Promise<Record<string, number>> {
  const queue = useSaveQueue();
  return async () => {
    await queue.flush();
    if (queue.unsavedAssignments.includes(id))
      throw new Error('Some edits are not saved yet. Try again when the page says “All saved”.');
    return Object.fromEntries(items.map((item) => [item.id, queue.draft(id, item).revision]));
  };
}

/** Gives a function that opens the next read, from the pool if need be, or else the worklist. */
export function useMoveOn({ studyId, role }: Assignment): (nextAssignmentId: string | null) => Promise<void> {
  const router = useRouter();
  const queries = useQueryClient();
  return async (known) => {
    const next = known ?? (await call(readingApi.claim, { studyId }).catch(() => null))?.nextAssignmentId;
    void queries.invalidateQueries({ refetchType: 'none' });
    router.push(next ? readHref(role, next) : `/studies/${studyId}/worklist`);
  };
}

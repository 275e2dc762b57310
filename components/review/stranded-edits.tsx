import type { ReactNode } from 'react';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

/** Edits to a read that its reader can no longer open. They stay on this computer until the reader lets them go. */
export function StrandedEdits({ assignmentId }: { assignmentId: string }): ReactNode {
  const queue = useSaveQueue();
  const edits = queue.editsTo(assignmentId);
  if (edits.length === 0) return null;
  const resolveAll = (keep: 'mine' | 'saved'): void =>
    edits.forEach(({ itemId }) => queue.resolve(assignmentId, itemId, keep));
  return (
    <div className="mx-auto max-w-md px-6">
      <Notice tone="warn">
        <div className="grid gap-2">
          <p>
            This computer holds edits to this case that the server has not taken. If the PI gives the case
            back to you, they can still be saved.
          </p>
          <details>
            <summary>Show them</summary>
            <pre className="written text-xs">
              {JSON.stringify(
                edits.map(({ value }) => value),
                null,
                1,
              )}
            </pre>
          </details>
          <div className="flex gap-2">
            <Button small onClick={() => resolveAll('mine')}>
              Try to save them
            </Button>
            <Button small onClick={() => resolveAll('saved')}>
              Discard them
            </Button>
          </div>
        </div>
      </Notice>
    </div>
  );
}

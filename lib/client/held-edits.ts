import { z } from 'zod';
import { editSchema } from '@/lib/contracts/reading';

const heldEditSchema = z.object({ edit: editSchema, madeAt: z.number() });
export type HeldEdit = z.infer<typeof heldEditSchema>;

export type EditStorage = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

/**
 * One reader's unsaved edits, a key for each so that tabs never overwrite one another.
 * localStorage and not IndexedDB, because its write is done before a closing tab can lose it.
 */
export class HeldEdits {
  private readonly prefix: string;

  constructor(
    private readonly storage: EditStorage | null,
    userId: string,
  ) {
    this.prefix = `deltaread.edit.v1.${userId}.`;
  }

  all(): HeldEdit[] {
    const keys = Array.from({ length: this.storage?.length ?? 0 }, (_, i) => this.storage?.key(i) ?? '');
    return keys
      .filter((key) => key.startsWith(this.prefix))
      .flatMap((key) => {
        try {
          return [heldEditSchema.parse(JSON.parse(this.storage?.getItem(key) ?? ''))];
        } catch {
          return [];
        }
      })
      .sort((a, b) => a.madeAt - b.madeAt);
  }

  has(editId: string): boolean {
    return Boolean(this.storage?.getItem(this.prefix + editId));
  }

  /** False where the browser's storage is full or forbidden. */
  put({ edit, madeAt }: HeldEdit): boolean {
    try {
      this.storage?.setItem(this.prefix + edit.editId, JSON.stringify({ edit, madeAt }));
      return this.storage !== null;
    } catch {
      return false;
    }
  }

  delete(editId: string): void {
    this.storage?.removeItem(this.prefix + editId);
  }
}

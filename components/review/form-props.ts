import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import type { ContentOf, ItemKind } from '@/lib/domain/study/item';
import type { ValueOf } from '@/lib/domain/study/response';

/** What each benchmark's form gets. */
export interface FormProps<Kind extends ItemKind> {
  content: ContentOf<Kind>;
  value: ValueOf<Kind>;
  /** The rubric items that are about this item. */
  rubric: RubricItem[];
  onChange(value: ValueOf<Kind>): void;
}

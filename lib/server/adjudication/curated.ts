import { effectiveVerdict, wordingAfter, type Wording } from '@/lib/domain/curation/edited';
import type { CurationStatus } from '@/lib/domain/curation/verdict';
import { isQuestion } from '@/lib/domain/study/item';
import { valueAs } from '@/lib/domain/study/response';
import type { Review } from './reviews';

/** Where curation has left a question. Null for an item that is none. */
export function curated({ version, outcome }: Review): (Wording & { status: CurationStatus }) | null {
  if (!isQuestion(version.content)) return null;
  const original = { content: version.content, answer: version.answer };
  if (outcome.value === null)
    return { ...original, status: outcome.state === 'waiting' ? 'open' : outcome.state };
  const verdict = valueAs('curation', outcome.value);
  return { ...wordingAfter(original, verdict), status: effectiveVerdict(original, verdict) ?? 'open' };
}

import { isDeepStrictEqual } from 'node:util';
import type { ReleasedItem, ReleasedReview } from '@/lib/contracts/release-format';
import { finalQuestion, finalText, type Final } from '@/lib/domain/release/standing';
import { isQuestion } from '@/lib/domain/study/item';
import { READER_ROLES, type ReaderRole } from '@/lib/domain/study/roles';
import { curated } from '../adjudication/curated';
import type { Review, ReviewedItem } from '../adjudication/reviews';
import { importedVersion } from '../curation/case-items';
import type { ProtocolVersion } from '../studies/protocols';

function finalOf({ physician, annotator, source }: ReviewedItem): Final {
  const { content } = physician.version;
  if (!isQuestion(content)) return finalText(content, physician.outcome, source !== null);
  const question = curated(annotator) ?? { content, answer: physician.version.answer, status: 'open' };
  const sawThisWording = content.question === question.content.question;
  return finalQuestion(question, sawThisWording ? physician.outcome : { state: 'waiting', value: null });
}

function settledBy({ outcome, reads, decision }: Review): ReleasedReview['settledBy'] {
  if (outcome.state === 'decided') return decision?.isBulk ? 'bulkAction' : 'adjudication';
  if (outcome.state !== 'agreed') return null;
  return reads.length === 1 ? 'oneRead' : 'agreement';
}

function reviewOf(item: ReviewedItem, role: ReaderRole, protocols: ProtocolVersion[]): ReleasedReview {
  const { decision, outcome } = item[role];
  return {
    role,
    settledBy: settledBy(item[role]),
    value: outcome.value,
    decision: decision && {
      by: decision.deciderId,
      at: decision.createdAt.toISOString(),
      note: decision.note,
      ownCase: item.readerIds.includes(decision.deciderId),
    },
    reads: item.reads
      .filter(({ assignment }) => assignment.role === role)
      .map(({ assignment, itemVersionId, revision, aided, value }) => ({
        by: assignment.readerId,
        scanChanged: assignment.scanChanged,
        submittedAt: assignment.submittedAt.toISOString(),
        protocolVersion: protocols.find(({ id }) => id === assignment.protocolId)?.version ?? 0,
        itemVersion: item.versions.find(({ id }) => id === itemVersionId)?.version ?? 0,
        revision,
        aided,
        value,
      })),
  };
}

export function releasedItem(
  item: ReviewedItem,
  protocols: ProtocolVersion[],
  withUnreviewed: boolean,
): ReleasedItem {
  const { content, answer, ...final } = finalOf(item);
  const standing = item.validity === 'current' ? final.standing : 'outdated';
  const imported = importedVersion(item);
  const original = { content: imported.content, answer: imported.answer };
  return {
    id: item.id,
    standing,
    isIncluded: standing === 'reviewed' || (standing === 'unreviewed' && withUnreviewed),
    model: item.source,
    content,
    answer,
    support: item.support,
    ...(item.detail && { detail: item.detail }),
    original: isDeepStrictEqual(original, { content, answer }) ? null : original,
    reviews: READER_ROLES.map((role) => reviewOf(item, role, protocols)).filter(
      ({ reads, decision }) => decision || reads.length > 0,
    ),
  };
}

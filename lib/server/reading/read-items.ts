import { itemContentSchema } from '@/lib/contracts/items';
import { responseValueSchema } from '@/lib/contracts/responses';
import type { ReadItem } from '@/lib/contracts/reading';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import type { Transaction } from '../db/transaction';
import type { OwnAssignment } from './own-assignment';

/** Each item in the version that the reader has answered, else its newest, with their latest revision. */
export async function readItems(db: Transaction, assignment: OwnAssignment): Promise<ReadItem[]> {
  const isAnnotator = assignment.role === 'annotator';
  const items = await db.item.findMany({
    where: { caseId: assignment.caseId, kind: { in: KINDS_FOR_ROLE[assignment.role] } },
    orderBy: [{ kind: 'asc' }, { position: 'asc' }],
    include: {
      versions: {
        orderBy: { version: 'desc' },
        include: {
          reference: isAnnotator,
          responses: { where: { assignmentId: assignment.id }, orderBy: { revision: 'desc' }, take: 1 },
        },
      },
    },
  });
  return items.map(({ versions }) => {
    const shown = versions.find((version) => version.responses.length > 0) ?? versions[0];
    const latest = shown.responses.at(0);
    return {
      id: shown.id,
      content: itemContentSchema.parse(shown.content),
      ...(isAnnotator && { referenceAnswer: shown.reference?.answer ?? null }),
      response: latest ? { revision: latest.revision, value: responseValueSchema.parse(latest.value) } : null,
    };
  });
}

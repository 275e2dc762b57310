import { ApiError } from '@/lib/contracts/api-error';
import { itemContentSchema } from '@/lib/contracts/items';
import { goldAnswersSchema, plantedErrorSchema } from '@/lib/contracts/protocol';
import type { ReadItem } from '@/lib/contracts/reading';
import { responseValueSchema } from '@/lib/contracts/responses';
import { inForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import { inOrderOf, lot } from '@/lib/domain/study/draw';
import { KINDS_FOR_ROLE, type ItemContent } from '@/lib/domain/study/item';
import { shownContent } from '@/lib/domain/study/planted';
import { kindsRead } from '@/lib/domain/study/protocol';
import type { ResponseValue } from '@/lib/domain/study/response';
import { toDo } from '@/lib/domain/study/response-checks';
import type { Item } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { itemKeyOf } from './item-key';
import type { OwnAssignment } from './own-assignment';

export interface StoredReadItem extends ReadItem {
  /** Never sent to the reader. */
  versionId: string;
}

const TEXT_KINDS = ['report', 'events'] as const;

// Annotators beside a physicians' protocol are not bound by its choice of items.
const kindsJudged = ({ protocol, design, role }: OwnAssignment): Item['kind'][] =>
  design?.role === role ? kindsRead(protocol, role) : [...KINDS_FOR_ROLE[role]];

/** Whether a read may hold this item of its case. */
export function isJudged(read: OwnAssignment, { kind, source }: Pick<Item, 'kind' | 'source'>): boolean {
  const { design, role } = read;
  if (!kindsJudged(read).includes(kind)) return false;
  if (design?.role !== role || design.sources === 'all' || !TEXT_KINDS.some((one) => one === kind))
    return true;
  return (source === null) === (design.sources === 'benchmark');
}

export function contentShown(
  { planted, protocol, role }: OwnAssignment,
  version: { id: string; content: unknown },
): ItemContent {
  const content = itemContentSchema.parse(version.content);
  if (content.kind === 'tumorvqa' && role === 'physician') return inForm(content, protocol.tumorForm);
  return shownContent(plantedErrorSchema.nullable().parse(planted), version.id, content);
}

/** A preview follows the draft, whose rubric may have lost an item since the PI rated it. */
function withinRubric({ protocol, purpose }: OwnAssignment, value: ResponseValue): ResponseValue {
  if (purpose !== 'preview' || !('ratings' in value)) return value;
  const kept = Object.entries(value.ratings).filter(([rated]) =>
    protocol.rubric.some(({ key }) => key === rated),
  );
  return { ...value, ratings: Object.fromEntries(kept) };
}

/** Each item in the version that the reader has answered, else the newest for them, with their latest revision. */
export async function readItems(db: Transaction, assignment: OwnAssignment): Promise<StoredReadItem[]> {
  const { design, readerId, caseId, purpose } = assignment;
  const isAnnotator = assignment.role === 'annotator';
  const ofKinds = await db.item.findMany({
    where: { caseId, kind: { in: kindsJudged(assignment) } },
    orderBy: { position: 'asc' },
    omit: { detail: true },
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
  const items = ofKinds.filter((item) => isJudged(assignment, item));
  // A check is read in the wording that its right answers were given for, whatever curation has done since.
  const gold =
    purpose === 'gold' || purpose === 'calibration'
      ? await db.goldCase.findUnique({ where: { caseId } })
      : null;
  const keyed = gold ? goldAnswersSchema.parse(gold.answers).byItemVersion : {};
  // By source, so that a model's report and its events have the same place among their kinds.
  const bySource = inOrderOf(items, ({ kind, source }) =>
    TEXT_KINDS.some((one) => one === kind)
      ? lot(design?.seed ?? 0, 'source', readerId, caseId, purpose, source ?? '')
      : 0,
  );
  return inOrderOf(bySource, ({ kind }) => KINDS_FOR_ROLE.physician.indexOf(kind)).flatMap(
    ({ versions, curation, validity }) => {
      const answered = versions.find(({ responses }) => responses.length > 0);
      // An open read gets the item that replaced it, and must not be asked the same thing twice.
      if (validity === 'retired' && !assignment.submittedAt) return [];
      const isDropped = !isAnnotator && curation === 'rejected';
      if (!answered && (assignment.submittedAt || isDropped)) return [];
      // An annotator never sees a peer's edit.
      const shown =
        answered ??
        versions.find(({ id }) => id in keyed) ??
        versions.find(({ origin }) => !isAnnotator || origin === 'import') ??
        versions[0];
      const latest = shown.responses.at(0);
      return {
        id: itemKeyOf(assignment, shown.id),
        versionId: shown.id,
        content: contentShown(assignment, shown),
        ...(isAnnotator && { referenceAnswer: shown.reference?.answer ?? null }),
        response: latest
          ? {
              revision: latest.revision,
              value: withinRubric(assignment, responseValueSchema.parse(latest.value)),
            }
          : null,
      };
    },
  );
}

/** `revisions`, by item, is what the reader has on screen. */
export function requireFinished(
  { role, protocol }: OwnAssignment,
  items: ReadItem[],
  revisions?: Record<string, number>,
): void {
  if (revisions && items.some(({ id, response }) => (response?.revision ?? 0) !== (revisions[id] ?? 0))) {
    throw new ApiError('conflict', 'This read was changed in another tab. Look it over, then submit again.');
  }
  const left = items.flatMap(({ content, response }) =>
    toDo({ role, rubric: protocol.rubric, content }, response?.value ?? null),
  );
  if (left.length > 0) throw new ApiError('invalid', `This read is not finished: ${left.join('; ')}.`);
}

import { outcomeOf, type Outcome } from '@/lib/domain/adjudication/outcome';
import type { Judged } from '@/lib/domain/adjudication/part';
import { groupBy } from '@/lib/domain/group-by';
import type { ReaderRole } from '@/lib/domain/study/roles';
import { caseItems, importedVersion, type StoredItem, type StoredVersion } from '../curation/case-items';
import type { Transaction } from '../db/transaction';
import { readsWanted, versionOf, type ProtocolVersion } from '../studies/protocols';
import {
  decisionsOn,
  ordinaryAssignments,
  submittedReads,
  type OrdinaryAssignment,
  type StoredDecision,
  type StoredRead,
} from './case-reads';

/** What the readers of one role, and whoever decided after them, made of an item. */
export interface Review {
  version: StoredVersion;
  judged: Judged;
  /** Of that version, in an order that says nothing of who made them. */
  reads: StoredRead[];
  decision: StoredDecision | null;
  /** Of the newest decision, standing or not; 0 for none. */
  revision: number;
  outcome: Outcome;
}

export interface ReviewedItem extends StoredItem, Record<ReaderRole, Review> {
  /** Of its case's ordinary assignments. */
  readerIds: string[];
  /** Of any version, by either role. */
  reads: StoredRead[];
}

/** Newest first. */
export const protocolsOf = async (db: Transaction, studyId: string): Promise<ProtocolVersion[]> =>
  (await db.protocol.findMany({ where: { studyId }, orderBy: { version: 'desc' } })).map(versionOf);

/** A human baseline measures its readers, so their answers settle nothing. */
const settles = ({ design }: ProtocolVersion, role: ReaderRole): boolean =>
  role !== 'physician' || design?.template !== 'humanBaseline';

/** A case is to have as many reads as the newest protocol for such reads asks, even if it lacks the readers. */
function areAllIn(
  protocols: ProtocolVersion[],
  role: ReaderRole,
  assignments: OrdinaryAssignment[],
): boolean {
  const asking = protocols.find((version) => version.design?.role === role && settles(version, role));
  const wanted = (asking && readsWanted(asking, role)) ?? 1;
  return assignments.length >= wanted && assignments.every(({ submittedAt }) => submittedAt !== null);
}

/** The items of some of a study's cases, in order, worked out afresh from their responses and decisions. */
export async function reviewItems(
  db: Transaction,
  studyId: string,
  caseIds: string[],
): Promise<ReviewedItem[]> {
  const protocols = await protocolsOf(db, studyId);
  const items = await caseItems(db, caseIds);
  const assignments = await ordinaryAssignments(db, caseIds);
  const assignmentsByCase = groupBy(assignments, ({ caseId }) => caseId);
  const readsByVersion = groupBy(await submittedReads(db, assignments), ({ itemVersionId }) => itemVersionId);
  const decisions = groupBy(
    await decisionsOn(
      db,
      items.map(({ id }) => id),
    ),
    ({ itemId }) => itemId,
  );

  function review(item: StoredItem, role: ReaderRole): Review {
    const counts = (assignment: OrdinaryAssignment): boolean =>
      assignment.role === role &&
      protocols.some((version) => version.id === assignment.protocolId && settles(version, role));
    const readsOf = ({ id }: StoredVersion): StoredRead[] =>
      readsByVersion.get(id)?.filter(({ assignment }) => counts(assignment)) ?? [];
    const unread = role === 'annotator' ? importedVersion(item) : item.versions[0];
    // Answers to different wordings are not compared.
    const version = item.versions.find((each) => readsOf(each).length > 0) ?? unread;
    const reads = readsOf(version);
    const followed = protocols.find(({ id }) => reads.some(({ assignment }) => assignment.protocolId === id));
    const { rubric } = (followed ?? protocols[0]).protocol;
    const judged = { role, content: version.content, referenceAnswer: version.answer, rubric };
    const made = decisions.get(item.id)?.filter((decision) => decision.role === role) ?? [];
    const decision = made.find(({ isUndone }) => !isUndone) ?? null;
    const allIn = areAllIn(protocols, role, assignmentsByCase.get(item.caseId)?.filter(counts) ?? []);
    const outcome = outcomeOf(judged, reads, allIn, decision);
    return {
      version,
      judged,
      reads,
      decision,
      revision: made.at(0)?.revision ?? 0,
      outcome,
    };
  }

  return items.map((item) => ({
    ...item,
    readerIds: assignmentsByCase.get(item.caseId)?.map(({ readerId }) => readerId) ?? [],
    reads: item.versions.flatMap(({ id }) => readsByVersion.get(id) ?? []),
    physician: review(item, 'physician'),
    annotator: review(item, 'annotator'),
  }));
}

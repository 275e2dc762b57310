import { caseFlowSchema, designSchema, protocolSchema } from '@/lib/contracts/protocol';
import type { CaseFlow, Design } from '@/lib/domain/study/design';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { ReaderRole } from '@/lib/domain/study/roles';
import type { Prisma, Protocol as ProtocolRow } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

/** The assignments that count towards results, adjudication and releases, once they are submitted. */
export const ORDINARY_READ = { purpose: 'main', withdrawnAt: null } satisfies Prisma.AssignmentWhereInput;

export interface ProtocolVersion {
  id: string;
  version: number;
  createdAt: Date;
  note: string;
  protocol: Protocol;
  /** Null, like `flow`, until the study is set up. */
  design: Design | null;
  flow: CaseFlow | null;
}

export const versionOf = ({ content, design, flow, ...row }: ProtocolRow): ProtocolVersion => ({
  ...row,
  protocol: protocolSchema.parse(content),
  design: designSchema.nullable().parse(design),
  flow: caseFlowSchema.nullable().parse(flow),
});

export const currentProtocol = async (db: Transaction, studyId: string): Promise<ProtocolVersion> =>
  versionOf(await db.protocol.findFirstOrThrow({ where: { studyId }, orderBy: { version: 'desc' } }));

/** The reads that each sampled case is to get. Null where its assignments are all that it gets. */
export const readsWanted = ({ design }: ProtocolVersion, role: ReaderRole): number | null =>
  design?.role === role ? design.readersPerCase : null;

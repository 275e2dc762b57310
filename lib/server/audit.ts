import type { Actor } from './auth/actor';
import { asJson, type Transaction } from './db/transaction';

export interface AuditEvent {
  action: string;
  subjectId: string;
  studyId: string | null;
  /** Ids, counts and fixed words only: never a patient's text. */
  detail?: Record<string, string | number | string[] | null>;
}

/** Call it in the change's own transaction, so that neither exists without the other. */
export async function audit(tx: Transaction, by: Actor | string | null, event: AuditEvent): Promise<void> {
  const actorId = typeof by === 'object' ? (by?.user?.id ?? null) : by;
  const token = typeof by === 'object' && by?.token;
  const detail = token ? { ...event.detail, apiTokenId: token.id } : event.detail;
  await tx.auditEntry.create({ data: { ...event, actorId, detail: detail && asJson(detail) } });
}

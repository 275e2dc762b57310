import { judgedItem } from '@/lib/domain/results/answers';
import { rubricFields, type Field } from '@/lib/domain/results/fields';
import { findingsOf, type StoredResponse } from '@/lib/domain/results/findings';
import { NO_FINDINGS, type FrozenProtocol, type Read, type StudyCase } from '@/lib/domain/results/study-data';
import type { ItemContent } from '@/lib/domain/study/item';
import type { PlantedError } from '@/lib/domain/study/planted';
import type { ResponseValue } from '@/lib/domain/study/response';

// These mirror the queries in refresh.ts. What they hold was checked when it was saved, and is not checked again.
type Time = string | null;
type ReadHead = [
  id: string,
  readerId: string,
  role: Read['role'],
  purpose: Read['purpose'],
  protocolId: string,
  startedAt: Time,
  savedAt: Time,
  submittedAt: Time,
  activeSeconds: number,
  deltaMed: Read['deltaMed'],
  withdrawal: Read['withdrawal'],
  flagReason: Read['flagReason'],
  repeatOfId: string | null,
];
type CaseHead = [
  number: number,
  patient: string,
  synthetic: boolean,
  sampled: boolean,
  goldUpdatedAt: Time,
  reads: ReadHead[],
];
type StoredVersion = [
  versionId: string,
  itemId: string,
  position: number,
  version: number,
  model: string | null,
  content: ItemContent,
];
type CaseAnswers = [
  caseId: string,
  gold: Record<string, ResponseValue> | null,
  versions: StoredVersion[],
  reads: [readId: string, planted: PlantedError | null, responses: StoredResponse[]][],
];

interface HeldCase {
  /** As the database last gave it. Null while the answers that go with it are awaited. */
  head: string | null;
  awaitedHead: string;
  case: StudyCase;
  reads: Read[];
}

const timeOf = (time: Time): number | null => (time === null ? null : Date.parse(time));

function parseHead(id: string, head: string): HeldCase {
  const [number, patient, synthetic, sampled, , heads] = JSON.parse(head) as CaseHead;
  const shown = { id, number, patient, synthetic, sampled };
  const reads = heads.map((fields): Read => {
    const [
      id,
      readerId,
      role,
      purpose,
      protocolId,
      started,
      saved,
      submitted,
      activeSeconds,
      deltaMed,
      withdrawal,
      flagReason,
      repeatOfId,
    ] = fields;
    return {
      id,
      case: shown,
      readerId,
      role,
      purpose,
      protocolId,
      startedAt: timeOf(started),
      savedAt: timeOf(saved),
      submittedAt: timeOf(submitted),
      activeSeconds,
      deltaMed,
      withdrawal,
      flagReason,
      repeatOfId,
      findings: NO_FINDINGS,
    };
  });
  const isComplete = reads.every(({ submittedAt }) => submittedAt === null);
  return { head: isComplete ? head : null, awaitedHead: head, case: shown, reads };
}

/** One study's reads in memory. A refresh lists every case's assignments, and brings answers only where they changed. */
export class HeldStudy {
  protocols: FrozenProtocol[] = [];
  private rubrics = new Map<string, Field[]>();
  private cases = new Map<string, HeldCase>();
  private listed = new Map<string, HeldCase>();

  beginRefresh(protocols: FrozenProtocol[]): void {
    this.protocols = protocols;
    this.rubrics = rubricFields(protocols);
    this.listed = new Map();
  }

  /** Takes a line for each case, and returns the cases whose answers are needed. */
  takeHeads(lines: string): string[] {
    return lines.split('\n').flatMap((line) => {
      const space = line.indexOf(' ');
      const [id, head] = [line.slice(0, space), line.slice(space + 1)];
      const known = this.cases.get(id);
      const held = known?.head === head ? known : parseHead(id, head);
      this.listed.set(id, held);
      return held.head === null ? [id] : [];
    });
  }

  takeAnswers(json: string): void {
    for (const [caseId, gold, versions, reads] of JSON.parse(json) as CaseAnswers[]) {
      const held = this.listed.get(caseId);
      if (!held) continue;
      versions.sort((a, b) => a[2] - b[2] || (a[1] < b[1] ? -1 : Number(a[1] > b[1])) || a[3] - b[3]);
      let number = 0;
      const items = new Map(
        versions.map(([versionId, itemId, , version, model, content], at) => {
          if (itemId !== versions[at - 1]?.[1]) number++;
          return [versionId, judgedItem(held.case.number, { number, version, model, content })];
        }),
      );
      for (const [readId, planted, responses] of reads) {
        const read = held.reads.find(({ id, submittedAt }) => id === readId && submittedAt !== null);
        const rubric = this.rubrics.get(read?.protocolId ?? '') ?? [];
        if (read) read.findings = findingsOf(read, { rubric, items, responses, gold, planted });
      }
      held.head = held.awaitedHead;
    }
  }

  /** Forgets the cases that are gone, and returns the readers. */
  endRefresh(): string[] {
    this.cases = this.listed;
    return [...new Set(this.contents().reads.map(({ readerId }) => readerId))];
  }

  contents(): { cases: StudyCase[]; reads: Read[] } {
    const held = [...this.cases.values()];
    return { cases: held.map((each) => each.case), reads: held.flatMap(({ reads }) => reads) };
  }
}

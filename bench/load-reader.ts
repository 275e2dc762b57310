import { randomUUID } from 'node:crypto';
import type { Acknowledged } from '@/e2e/support/saved-edits';
import { frameUrl } from '@/lib/contracts/dicomweb';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Random } from '@/lib/domain/random';
import { simulatedResponse } from '@/lib/domain/study/simulated-response';
import type { Client } from './load-client';

export const SAVES_PER_CASE = 60;
const MOST_MULTIPART_BYTES = 300;

/** The size of each stored frame. */
export type FrameBytes = Record<Timepoint, number[]>;

/** A physician at work, who calls what the reading page calls. */
export class Reader {
  readonly acknowledged: Acknowledged[] = [];
  private read!: Assignment;
  private revisions: Record<string, number> = {};
  private visit = { visitId: '', sinceMs: 0 };
  private savesLeft = 0;
  private frameCount: number;

  constructor(
    private readonly client: Client,
    private readonly frameBytes: FrameBytes,
    private readonly random: Random,
  ) {
    this.frameCount = Math.floor(random() * 1000);
  }

  /** Starts part of the way through a case, so that readers do not all finish theirs together. */
  async begin(studyId: string): Promise<void> {
    await this.open((await this.client.call(readingApi.worklist, { studyId })).nextAssignmentId);
    const { length } = this.read.items;
    this.savesLeft = length + Math.floor(this.random() * (SAVES_PER_CASE - length));
  }

  private async open(assignmentId: string | null): Promise<void> {
    if (!assignmentId) throw new Error('A reader has run out of cases.');
    this.read = await this.client.call(readingApi.assignment, { assignmentId });
    this.revisions = Object.fromEntries(this.read.items.map(({ id }) => [id, 0]));
    this.visit = { visitId: randomUUID(), sinceMs: performance.now() };
    this.savesLeft = SAVES_PER_CASE;
    await Promise.all([this.reportVisit(), this.client.download(this.read.registration!.url)]);
  }

  async reportVisit(): Promise<void> {
    const { visitId, sinceMs } = this.visit;
    const seconds = Math.round((performance.now() - sinceMs) / 1000);
    await this.client.call(readingApi.reportVisit, { assignmentId: this.read.id, visitId, seconds });
  }

  async save(): Promise<void> {
    const { id: assignmentId, items } = this.read;
    const { id: itemId, content } = items.at(this.savesLeft-- % items.length)!;
    const manner = { random: this.random, isCareless: true, isLenient: false, doubtsGrowth: false };
    const value = simulatedResponse(content, null, { findings: [], fault: null }, manner);
    const edit = { assignmentId, itemId, editId: randomUUID(), baseRevision: this.revisions[itemId], value };
    const result = await this.client.call(readingApi.save, edit);
    if (result.outcome !== 'saved') throw new Error('A save met a conflict.');
    this.revisions[itemId] = result.revision;
    this.acknowledged.push({ ...edit, revision: result.revision });
  }

  get hasFinishedCase(): boolean {
    return this.savesLeft <= 0;
  }

  async goToNextCase(): Promise<void> {
    const finished = { assignmentId: this.read.id, revisions: this.revisions };
    await this.open((await this.client.call(readingApi.submit, finished)).nextAssignmentId);
  }

  /** Scrolls through both scans. Gives the bytes that came. */
  async loadFrame(): Promise<number> {
    const count = this.frameCount++;
    // In twos, or each scan would always be asked of the same process.
    const timepoint = TIMEPOINTS[(count >> 1) % 2];
    const k = (2 * (count >> 2) + (count % 2)) % this.frameBytes[timepoint].length;
    const bytes = await this.client.loadFrame(frameUrl(this.read.scans[timepoint]!, k));
    const wrapping = bytes - this.frameBytes[timepoint][k];
    if (wrapping < 0 || wrapping > MOST_MULTIPART_BYTES) throw new Error('A frame came with the wrong size.');
    return bytes;
  }
}

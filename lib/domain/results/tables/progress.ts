import { FLAG_REASON_LABELS, PURPOSE_LABELS } from '@/lib/domain/study/design';
import { BLANK, countCell, dayOf, whole, type LinkedCell, type LinkedTable, type Mention } from '../cells';
import type { Read } from '../study-data';
import { readerOf, type View } from '../view';

const DAY_MS = 86_400_000;
const PACE_DAYS = 14;

/** Submissions a day, over the last two weeks or since the first of them, but over one day at least. */
function paceOf(reads: Read[], nowMs: number): number {
  const times = reads.flatMap(({ submittedAt }) => submittedAt ?? []);
  const first = times.reduce((a, b) => Math.min(a, b), nowMs);
  const days = Math.min(PACE_DAYS, Math.max(1, (nowMs - first) / DAY_MS));
  return times.filter((time) => time >= nowMs - days * DAY_MS - 1).length / days;
}

/** Infinity where reads remain and none has come lately. */
const daysLeft = (remaining: number, pace: number): number => (remaining === 0 ? 0 : remaining / pace);

/** In a pool, reads become assignments only as readers take them. */
function unclaimed({ study, filter }: View): number {
  const { design, flow } = study.protocols[study.protocols.length - 1];
  if (design?.allocation !== 'pool' || !design.readersPerCase || !flow || filter.readers) return 0;
  const held = study.reads.filter(
    (read) => read.purpose === 'main' && read.role === design.role && !read.withdrawal,
  );
  const cases = flow.main - (study.withdrawn?.casesInSample ?? 0);
  return Math.max(0, cases * design.readersPerCase - held.length);
}

function describe({ purpose, submittedAt, startedAt, withdrawal, flagReason }: Read): string {
  const progress = submittedAt
    ? `submitted ${dayOf(submittedAt)}`
    : startedAt
      ? 'in progress'
      : 'not started';
  const state = withdrawal === 'skipped' ? 'skipped' : progress;
  const reason = flagReason ? `. ${FLAG_REASON_LABELS[flagReason]}` : '';
  return `${state}${purpose === 'main' ? '' : ` (${PURPOSE_LABELS[purpose].toLowerCase()})`}${reason}`;
}

export function progressTable(view: View): LinkedTable {
  const mention = (reads: Read[]) => (): Mention[] =>
    view.mentionReads(reads, describe, (read) => !read.submittedAt);
  const count = (reads: Read[]): LinkedCell => countCell(reads.length, mention(reads));
  const isOpen = (read: Read): boolean => !read.withdrawal && !read.submittedAt;
  const leftFor = (reads: Read[], more = 0): number =>
    daysLeft(reads.filter(isOpen).length + more, paceOf(reads, view.nowMs));

  function cellsOf(all: Read[], days: number, more = 0): LinkedCell[] {
    const reads = all.filter(({ withdrawal }) => !withdrawal);
    const open = reads.filter(isOpen);
    const [done, total] = [reads.length - open.length, reads.length + more];
    const savedAt = all.reduce((latest, read) => Math.max(latest, read.savedAt ?? 0), 0);
    const finish: LinkedCell = Number.isFinite(days)
      ? { text: days === 0 ? 'Done' : dayOf(view.nowMs + days * DAY_MS), value: days }
      : {
          text: done === 0 ? 'Not begun' : 'Stalled',
          warn: done > 0,
          note: done > 0 ? `A reader is stalled after ${PACE_DAYS} days without a read.` : undefined,
        };
    return [
      { text: `${whole(done)} of ${whole(total)}`, value: done, n: total, cases: mention(reads) },
      count(open.filter(({ startedAt }) => startedAt)),
      count(all.filter(({ flagReason, withdrawal }) => flagReason && !withdrawal)),
      count(all.filter(({ withdrawal }) => withdrawal === 'skipped')),
      savedAt
        ? { text: dayOf(savedAt), cases: mention(all.filter((read) => read.savedAt === savedAt)) }
        : BLANK,
      { ...finish, cases: open.length > 0 ? mention(open) : undefined },
    ];
  }

  const readers = view.byReader(view.assigned, readerOf);
  const more = unclaimed(view);
  // Dealt-out cases are finished when the slowest reader is; a pool is emptied by all together.
  const days =
    more > 0 ? leftFor(view.assigned, more) : Math.max(0, ...readers.map(({ items }) => leftFor(items)));
  const all = cellsOf(view.assigned, days, more);
  if (!Number.isFinite(days))
    all[5] = {
      text: 'Not yet known',
      note: "The study's finish is not known while a reader has not begun or is stalled.",
      cases: all[5].cases,
    };
  return {
    id: 'progress',
    title: 'Progress',
    notes: [
      `The finish is projected from the pace of the last ${PACE_DAYS} days. Of the filters, only the reader's applies.`,
    ],
    warnings: [],
    rowHeading: 'Reader',
    columns: [
      { key: 'submitted', label: 'Submitted' },
      { key: 'started', label: 'In progress' },
      { key: 'flagged', label: 'Flagged' },
      { key: 'skipped', label: 'Skipped' },
      { key: 'lastSaved', label: 'Last saved' },
      { key: 'finish', label: 'Projected finish' },
    ],
    rows: [
      ...readers.map(({ key, label, items }) => ({ key, label, cells: cellsOf(items, leftFor(items)) })),
      ...(readers.length > 1 || more > 0 ? [{ key: 'all', label: 'All', cells: all }] : []),
    ],
  };
}

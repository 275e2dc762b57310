import { beforeAll, expect, test, vi } from 'vitest';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import type { ResponseValue } from '@/lib/domain/study/response';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { withoutShifted } from '@/lib/testing/shifted-dates';
import { editOf, finishRead, importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';

const rated = (reportCorrectness: number, comment = ''): ResponseValue => ({
  kind: 'report',
  ratings: { reportCorrectness },
  comment,
});

onEachDatabase((installation) => {
  let studyId: string;
  beforeAll(async () => {
    studyId = await installation.study();
    await importFiles(installation.operator, studyId, phantomPair(1));
  });

  async function newReader(): Promise<{ reader: Person; read: Assignment }> {
    const reader = await installation.member(studyId, 'physician');
    return { reader, read: await openRead(reader, studyId) };
  }
  const revisionsOf = async ({ id }: Assignment) =>
    (
      await installation.app.prisma.response.findMany({
        where: { assignmentId: id },
        orderBy: { revision: 'asc' },
      })
    ).map(({ value }) => value);

  test('a new read has the case, nothing answered, and no reference answer or identifier', async () => {
    const { read } = await newReader();
    expect(read).toMatchObject({ label: 'Case 1', state: 'new', intervalDays: 60 });
    expect(read.items.map(({ content }) => content.kind)).toEqual([
      'report',
      'events',
      'finebench',
      'finebench',
      'finebench',
      'spatialvqa',
    ]);
    expect(read.items.every(({ response }) => response === null)).toBe(true);
    expect(await withoutShifted(installation, studyId, ['2024-03-01'], JSON.stringify(read))).not.toMatch(
      /referenceAnswer|On the right\.|MRN-1|Phantom\^One|2024-01-01/,
    );
  });

  test('an annotator gets only the questions, with their reference answers', async () => {
    const { items } = await openRead(await installation.member(studyId, 'annotator'), studyId);
    expect(items.map(({ referenceAnswer }) => referenceAnswer)).toEqual([
      'solid',
      'right upper lobe',
      '8 mm',
      'On the right.',
    ]);
  });

  test('revisions are appended, and an edit that is sent many times at once is saved once', async () => {
    const { reader, read } = await newReader();
    const first = editOf(read, read.items[0], rated(2));
    const replies = await Promise.all(Array.from({ length: 6 }, () => reader.call(readingApi.save, first)));
    expect(replies).toEqual(Array(6).fill({ outcome: 'saved', revision: 1 }));
    await reader.call(readingApi.save, editOf(read, read.items[0], rated(4), 1));
    expect(await reader.call(readingApi.save, first)).toEqual({ outcome: 'saved', revision: 1 });
    expect(await revisionsOf(read)).toEqual([rated(2), rated(4)]);
    expect((await openRead(reader, studyId)).items[0].response).toEqual({ revision: 2, value: rated(4) });
  });

  test('of tabs that edit the same revision, one is saved and the others hear of it', async () => {
    const { reader, read } = await newReader();
    const replies = await Promise.all(
      [1, 2, 3, 4].map((n) => reader.call(readingApi.save, editOf(read, read.items[0], rated(n)))),
    );
    const saved = await revisionsOf(read);
    expect(saved).toHaveLength(1);
    expect(replies.filter(({ outcome }) => outcome === 'conflict')).toEqual(
      Array(3).fill({ outcome: 'conflict', current: { revision: 1, value: saved[0] } }),
    );
  });

  test('an edit that was checked just before its read was submitted is not saved', async () => {
    const { reader, read } = await newReader();
    await reader.call(readingApi.save, editOf(read, read.items[0], rated(2)));
    const { prisma, config } = installation.app;
    const { late } = await prisma.$transaction(async (tx) => {
      await tx.assignment.update({ where: { id: read.id }, data: { submittedAt: new Date() } });
      const late = reader.send(readingApi.save, editOf(read, read.items[0], rated(3), 1));
      const waiting = () =>
        tx.$queryRaw`SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))`;
      // On the embedded database it waits for the one connection instead.
      if (config.databaseUrl) await vi.waitFor(async () => expect(await waiting()).toHaveLength(1), 60_000);
      return { late };
    });
    expect((await late).status).toBe(409);
    expect(await revisionsOf(read)).toEqual([rated(2)]);
  });

  test('an edit may build on one whose acknowledgement was lost', async () => {
    const { reader, read } = await newReader();
    const first = editOf(read, read.items[0], rated(2));
    await reader.call(readingApi.save, first);
    const second = { ...editOf(read, read.items[0], rated(3), 0), replaces: [first.editId] };
    expect(await reader.call(readingApi.save, second)).toEqual({ outcome: 'saved', revision: 2 });
  });

  test('text is kept as typed, except what Postgres cannot hold', async () => {
    const { reader, read } = await newReader();
    const typed = `'; DROP TABLE "Response"; -- <b>é</b> 🫁\r\n  two spaces`;
    await reader.call(readingApi.save, editOf(read, read.items[0], rated(1, `${typed}\0\ud83e`)));
    expect(await revisionsOf(read)).toEqual([rated(1, `${typed}\uFFFD`)]);
  });

  test.each<[number, unknown, RegExp]>([
    [0, { kind: 'report', ratings: { reportCorrectness: 6 }, comment: '' }, /reportCorrectness/],
    [0, { kind: 'report', ratings: { severeOmission: 3 }, comment: '' }, /takes yes or no/],
    [0, { kind: 'report', ratings: { missedEvent: true }, comment: '' }, /not in this item's rubric/],
    [0, { kind: 'spatialvqa', answer: '' }, /of the kind "report"/],
    [
      1,
      { kind: 'events', ratings: {}, verdicts: { 2: { verdict: 'accepted' } }, added: [] },
      /no such event/,
    ],
    [2, { kind: 'finebench', answer: { type: 'choice', choice: 'cystic' } }, /not one of the choices/],
    [4, { kind: 'finebench', answer: { type: 'number', typed: '8', unit: 'mL' } }, /unit does not fit/],
  ])('item %i refuses %j', async (place, value, message) => {
    const { reader, read } = await newReader();
    await expect(
      reader.call(readingApi.save, editOf(read, read.items[place], value as ResponseValue)),
    ).rejects.toThrow(message);
    expect(await revisionsOf(read)).toEqual([]);
  });

  test('only a finished read is submitted; it is then locked until it is reopened', async () => {
    const { reader, read } = await newReader();
    const assignmentId = read.id;
    await expect(reader.call(readingApi.submit, { assignmentId })).rejects.toThrow(
      /not finished: Rate “Overall acceptability”.*Judge event 2/,
    );
    await finishRead(reader, assignmentId, 4);
    const change = editOf(read, read.items[0], rated(1), 1);
    await expect(reader.call(readingApi.save, change)).rejects.toThrow(/has been submitted/);

    await reader.call(readingApi.reopen, { assignmentId, reason: 'foundMistake' });
    await expect(reader.call(readingApi.submit, { assignmentId, revisions: {} })).rejects.toThrow(
      /changed in another tab/,
    );
    expect(await reader.call(readingApi.save, change)).toEqual({ outcome: 'saved', revision: 2 });
    const trail = await installation.app.prisma.auditEntry.findMany({
      where: { subjectId: assignmentId },
      orderBy: { id: 'asc' },
    });
    expect(trail.map(({ action, actorId }) => [action, actorId])).toEqual([
      ['read.submit', reader.id],
      ['read.reopen', reader.id],
    ]);
  });

  test('a reader keeps the wording that they answered when an item gets a new version', async () => {
    const { reader, read } = await newReader();
    const { prisma } = installation.app;
    const item = read.items.at(-1)!;
    await reader.call(readingApi.save, editOf(read, item, { kind: 'spatialvqa', answer: 'right' }));
    const answered = { responses: { some: { assignmentId: read.id } } };
    const { itemId } = await prisma.itemVersion.findFirstOrThrow({ where: answered });
    await prisma.itemVersion.create({
      data: { itemId, version: 2, content: { ...item.content, question: 'Reworded?' } },
    });
    expect((await openRead(reader, studyId)).items.at(-1)!.content).toEqual(item.content);
    expect((await newReader()).read.items.at(-1)!.content).toMatchObject({ question: 'Reworded?' });
  });

  test('the database itself refuses to change or delete a response or an audit entry', async () => {
    const { prisma } = installation.app;
    await expect(prisma.response.updateMany({ data: { value: {} } })).rejects.toThrow(
      /never changed or deleted/,
    );
    await expect(prisma.response.deleteMany()).rejects.toThrow(/never changed or deleted/);
    await expect(prisma.auditEntry.deleteMany()).rejects.toThrow(/never changed or deleted/);
  });
});

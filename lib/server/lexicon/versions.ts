import { ApiError } from '@/lib/contracts/api-error';
import { lexiconApi } from '@/lib/contracts/lexicon';
import { checkedLexicon } from '@/lib/contracts/lexicon-format';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { readLexicon } from '@/lib/formats/delta/lexicon-file';
import { audit } from '../audit';
import { requirePi } from '../auth/permissions';
import { lockStudy } from '../db/transaction';
import { bodyOf } from '../http/body';
import { sha256 } from '../storage/blob-store';
import { defineUseCase } from '../use-case';
import { newestLexiconVersion, studyLexicon } from './study-lexicon';

const MAX_FILE_BYTES = 2 ** 20;
const OWN_NAME = 'The study’s own';

const entriesHash = (data: LexiconData): string => sha256(JSON.stringify({ ...data, name: '', version: '' }));

export const getLexicon = defineUseCase(lexiconApi.get, async ({ prisma }, actor, input) => {
  const { studyId } = input;
  await requirePi(prisma, actor, studyId);
  const saved = await prisma.$queryRaw<
    { version: number; label: string; note: string; author: string | null; createdAt: Date }[]
  >`
    SELECT v.version, v.content::json ->> 'version' AS label, v.note, u.name AS author, v."createdAt"
    FROM "LexiconVersion" v LEFT JOIN "User" u ON u.id = v."authorId"
    WHERE v."studyId" = ${studyId} ORDER BY v.version DESC`;
  const versions = [
    ...saved.map((one) => ({ ...one, createdAt: one.createdAt.toISOString() })),
    { version: 0, label: 'Built-in', note: builtInLexicon().data.name, author: null, createdAt: null },
  ];
  const { version = versions[0].version } = input;
  if (version > versions[0].version) throw new ApiError('notFound', 'The lexicon has no such version.');
  return { version, versions, lexicon: (await studyLexicon(prisma, studyId, version)).data };
});

export const readLexiconFile = defineUseCase(
  lexiconApi.readFile,
  async ({ prisma }, actor, { studyId, fileName }, { request }) => {
    await requirePi(prisma, actor, studyId);
    return { lexicon: readLexicon(await bodyOf(request, fileName, MAX_FILE_BYTES), fileName).data };
  },
);

export const saveLexicon = defineUseCase(
  lexiconApi.save,
  async ({ prisma }, actor, { studyId, follows, lexicon, note }) => {
    await requirePi(prisma, actor, studyId);
    const { data } = checkedLexicon(lexicon);
    const [version, hash] = [follows + 1, entriesHash(data)];
    // Two studies each have a version 1, and the hash tells their outputs apart.
    const content = JSON.stringify({ ...data, name: OWN_NAME, version: `${version}-${hash.slice(0, 8)}` });
    if (/\\u0000|\\ud[89a-f]/.test(content))
      throw new ApiError('invalid', 'The lexicon holds a damaged character.');
    await prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      if ((await newestLexiconVersion(tx, studyId)) !== follows)
        throw new ApiError(
          'conflict',
          'Somebody has saved another version meanwhile. Look at it, then save again.',
        );
      await tx.lexiconVersion.create({ data: { studyId, version, content, note, authorId: actor.user?.id } });
      await audit(tx, actor, { action: 'lexicon.save', subjectId: studyId, studyId, detail: { version } });
    });
    return { version };
  },
);

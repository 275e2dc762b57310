import { printProgress } from '@/lib/cli/output';
import { seededRandom, type Random } from '@/lib/domain/random';
import type { NewItem } from '@/lib/domain/study/item';
import type { Role } from '@/lib/domain/study/roles';
import type { App } from '@/lib/server/app';
import type { Actor } from '@/lib/server/auth/actor';
import { grantRoles } from '@/lib/server/studies/members';
import { addStudy } from '@/lib/server/studies/studies';
import { addTextCases, spatialItem } from '@/lib/testing/text-cases';

/** CT-FineData has about ten questions for each report. */
export const QUESTIONS_PER_CASE = 10;
/** It occurs once, in the last case. */
export const RARE_WORD = 'sequestration';

const FINDINGS = [
  'nodule',
  'consolidation',
  'atelectasis',
  'bulla',
  'scar',
  'cavity',
  'granuloma',
  'opacity',
  'cyst',
  'mass',
];
const CASES_AT_ONCE = 500;

/** About 2% of the answers have the wrong side, and about 2% lack their unit. */
function question(random: Random, finding: string): NewItem {
  const [side, other] = random() < 0.5 ? ['left', 'right'] : ['right', 'left'];
  const lobe = random() < 0.5 ? 'upper' : 'lower';
  const sizeMm = 4 + Math.floor(random() * 40);
  const support = `A ${finding} measuring ${sizeMm} mm is seen in the ${side} ${lobe} lobe, close to the pleura, with smooth margins.`;
  const isFaulty = random() < 0.04;
  if (random() < 0.5)
    return spatialItem(
      `In which lobe is the ${finding} located?`,
      `The ${isFaulty ? other : side} ${lobe} lobe`,
      support,
    );
  return {
    content: {
      kind: 'finebench',
      timepoint: 'followup',
      question: `What is the diameter of the ${finding}?`,
      finding,
      attribute: 'size',
      answerType: 'number',
      choices: [],
      unit: null,
    },
    referenceAnswer: isFaulty ? String(sizeMm) : `${sizeMm} mm`,
    support,
  };
}

export interface BenchStudy {
  studyId: string;
  pi: Actor;
  annotator: Actor;
}

async function member(app: App, studyId: string, role: Role): Promise<Actor> {
  const id = `${role}-${studyId}`;
  const known = await app.prisma.member.findFirst({ where: { studyId, userId: id } });
  const user = await app.prisma.user.upsert({
    where: { id },
    create: { id, name: role, email: `${id}@example.org` },
    update: {},
  });
  if (!known) await app.prisma.$transaction((tx) => grantRoles(tx, studyId, id, [role]));
  return { user, isOperator: false, isLocal: true };
}

/** Makes what is missing of it, so that an installation that was kept is used again. */
export async function benchStudy(app: App, name: string, questions: number): Promise<BenchStudy> {
  const { prisma } = app;
  const studyId =
    (await prisma.study.findUnique({ where: { name } }))?.id ??
    (await prisma.$transaction((tx) => addStudy(tx, { name, isDemo: false, deltaMed: 'off' })));
  const cases = Math.ceil(questions / QUESTIONS_PER_CASE);
  const present = await prisma.case.count({ where: { studyId } });
  for (let made = present; made < cases; made += CASES_AT_ONCE) {
    const random = seededRandom(made);
    const items = Array.from({ length: Math.min(CASES_AT_ONCE, cases - made) }, (_, place) =>
      FINDINGS.map((finding, n) =>
        question(random, made + place === cases - 1 && n === 0 ? RARE_WORD : finding),
      ),
    );
    await addTextCases(prisma, studyId, items);
    if (made % 10_000 === 0) printProgress(`${name}: ${made + items.length} of ${cases} cases`);
  }
  const study = {
    studyId,
    pi: await member(app, studyId, 'pi'),
    annotator: await member(app, studyId, 'annotator'),
  };
  // As an import does when it ends.
  if (present < cases) await prisma.$executeRaw`ANALYZE`;
  return study;
}

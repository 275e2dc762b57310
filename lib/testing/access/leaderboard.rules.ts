import { encodersApi } from '@/lib/contracts/encoders';
import { judgingApi } from '@/lib/contracts/judging';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { eventsItem, asJsonLines, releaseAll, uploadRun } from '../test-runs';
import { addTextCases } from '../text-cases';
import type { Fixture, Rule } from './rule';

const EVENT = { type: 'NEW', text: 'ascites' } as const;

/** A release with a run, made once. An adjudicator joins the callers. */
async function prepare({ installation, people, studyId, otherStudyId }: Fixture) {
  people.adjudicator = await installation.member(studyId, 'adjudicator');
  people.otherAdjudicator = await installation.member(otherStudyId, 'adjudicator');
  await addTextCases(installation.app.prisma, studyId, [[eventsItem(EVENT)]]);
  const board = await releaseAll(people.pi, studyId, 'delta');
  const { id: runId } = await uploadRun(
    people.pi,
    board,
    asJsonLines([{ patient_id: 'valid_2', events: [EVENT] }]),
  );
  const [{ predictionId }] = (await people.pi.call(leaderboardApi.units, { studyId, runId })).units;
  return { ...board, runId, otherId: runId, predictionId, model: 'A model', value: 1, size: 1 };
}

const prepared = new WeakMap<Fixture, ReturnType<typeof prepare>>();
export const ofRun = (fixture: Fixture) => {
  if (!prepared.has(fixture)) prepared.set(fixture, prepare(fixture));
  return prepared.get(fixture)!;
};

const PHYSICIANS = ['physician', 'peer'];
const VIEWERS = ['pi', 'adjudicator'];

export const rules: Rule[] = [
  [encodersApi.list, () => ({}), ['administrator']],
  [encodersApi.choose, () => ({ role: 'sbert', source: 'no repository' }), ['administrator']],
  [encodersApi.remove, () => ({ role: 'bleurt' }), ['administrator']],
  [leaderboardApi.get, ofRun, VIEWERS],
  [leaderboardApi.exportCsv, ofRun, VIEWERS],
  [leaderboardApi.run, ofRun, VIEWERS],
  [leaderboardApi.compare, ofRun, VIEWERS],
  [leaderboardApi.units, ofRun, VIEWERS],
  [leaderboardApi.exportUnits, ofRun, VIEWERS],
  [leaderboardApi.judge, ofRun, VIEWERS],
  [judgingApi.progress, ofRun, PHYSICIANS],
  [judgingApi.next, ofRun, PHYSICIANS],
  [judgingApi.save, async (f) => ({ ...(await ofRun(f)), values: {} }), PHYSICIANS],
  [leaderboardApi.scoreReaders, ofRun, ['pi']],
  [leaderboardApi.upload, ofRun, ['pi']],
  [leaderboardApi.sendToRating, ofRun, ['pi']],
  [leaderboardApi.scoreAgain, ofRun, ['pi']],
  [leaderboardApi.remove, ofRun, ['pi']],
];

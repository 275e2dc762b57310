import type { TestApp } from '../test-app';
import { importFiles, openRead, phantomPair } from '../test-reads';
import type { Fixture } from './rule';

export async function makeFixture(installation: TestApp): Promise<Fixture> {
  const studyId = await installation.study();
  const otherStudyId = await installation.study();
  const peer = await installation.member(studyId, 'physician');
  const pi = await installation.member(studyId, 'pi');
  const people = {
    visitor: installation.visitor(),
    physician: await installation.member(studyId, 'physician'),
    peer,
    annotator: await installation.member(studyId, 'annotator'),
    pi,
    otherPi: await installation.member(otherStudyId, 'pi'),
    otherPhysician: await installation.member(otherStudyId, 'physician'),
    administrator: await installation.administrator(),
  };
  const { id: importId, result } = await importFiles(pi, studyId, phantomPair(1));
  return {
    installation,
    people,
    studyId,
    otherStudyId,
    importId,
    caseId: result!.cases[0].id,
    peerId: peer.id,
    piId: pi.id,
    read: await openRead(people.physician, studyId),
  };
}

import { randomUUID } from 'node:crypto';
import { deltaApi } from '@/lib/contracts/delta';
import { lexiconApi } from '@/lib/contracts/lexicon';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { textJobsApi } from '@/lib/contracts/text-jobs';
import { StandInModel } from '../stand-in-model';
import { inStudy, type Fixture, type Rule } from './rule';

/** The address of a stand-in that has closed. */
async function settings() {
  const standIn = await StandInModel.start();
  const made = { ...standIn.settings, name: randomUUID() };
  await standIn.close();
  return made;
}

async function ofEndpoint({ installation }: Fixture) {
  const given = await settings();
  return { ...given, endpointId: (await installation.operator.call(modelEndpointsApi.add, given)).id };
}

async function ofJob({ installation, studyId }: Fixture) {
  const task = 'delta-events';
  const lexicon = { name: 'None', version: '1' };
  const provenance = { task, engine: 'built-in', version: '1', endpoint: null, model: null, lexicon };
  const { id } = await installation.app.prisma.textJob.create({
    data: { studyId, task, subject: '', options: {}, provenance, lexiconVersion: 0, state: 'cancelled' },
  });
  return { studyId, jobId: id };
}

export const rules: Rule[] = [
  [modelEndpointsApi.list, () => ({}), ['administrator']],
  [modelEndpointsApi.add, settings, ['administrator']],
  [modelEndpointsApi.change, ofEndpoint, ['administrator']],
  [modelEndpointsApi.test, ofEndpoint, ['administrator']],
  [modelEndpointsApi.remove, ofEndpoint, ['administrator']],
  [lexiconApi.get, inStudy, ['pi']],
  [lexiconApi.save, (f) => ({ ...inStudy(f), follows: 0, lexicon: {}, note: '' }), ['pi']],
  [lexiconApi.readFile, (f) => ({ ...inStudy(f), fileName: 'ours.json' }), ['pi']],
  [deltaApi.progress, inStudy, ['pi']],
  [deltaApi.case, inStudy, ['pi']],
  [deltaApi.readings, inStudy, ['pi']],
  [deltaApi.discard, (f) => ({ ...inStudy(f), kind: 'report' }), ['pi']],
  [textJobsApi.list, (f) => ({ ...inStudy(f), task: 'delta-events' }), ['pi']],
  [textJobsApi.start, (f) => ({ ...inStudy(f), task: 'delta-events', endpointId: null }), ['pi']],
  [textJobsApi.cancel, ofJob, ['pi']],
  [textJobsApi.resume, ofJob, ['pi']],
  [textJobsApi.failures, ofJob, ['pi']],
];

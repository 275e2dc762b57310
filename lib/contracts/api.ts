import { accountsApi } from './accounts';
import { adjudicationApi } from './adjudication';
import { agentsApi } from './agents';
import { auditApi } from './audit';
import { caseImagesApi } from './case-images';
import { cohortApi } from './cohort';
import { curationApi } from './curation';
import { deltaApi } from './delta';
import { dicomwebApi } from './dicomweb';
import { encodersApi } from './encoders';
import type { Endpoint } from './endpoint';
import { fineBenchApi } from './finebench';
import { importsApi } from './imports';
import { installationApi } from './installation';
import { judgingApi } from './judging';
import { leaderboardApi } from './leaderboard';
import { lexiconApi } from './lexicon';
import { masksApi } from './masks';
import { measurementsApi } from './measurements';
import { modelEndpointsApi } from './model-endpoints';
import { modelsApi } from './models';
import { patientsApi } from './patients';
import { peopleApi } from './people';
import { preferencesApi } from './preferences';
import { readingApi } from './reading';
import { releasesApi } from './releases';
import { resultsApi } from './results';
import { serverApi } from './server';
import { setupApi } from './setup';
import { signInApi } from './sign-in';
import { spatialApi } from './spatialvqa';
import { studiesApi } from './studies';
import { textJobsApi } from './text-jobs';
import { tokensApi } from './tokens';
import { tumorApi } from './tumorvqa';
import { withdrawalsApi } from './withdrawals';

const { health, ...accounts } = accountsApi;

/** The whole API. A group's name is a tag of the OpenAPI document, and with an endpoint's it gives the operation's id. */
export const API = {
  accounts,
  adjudication: adjudicationApi,
  agents: agentsApi,
  audit: auditApi,
  caseImages: caseImagesApi,
  cohort: cohortApi,
  curation: curationApi,
  delta: deltaApi,
  dicomweb: dicomwebApi,
  encoders: encodersApi,
  finebench: fineBenchApi,
  imports: importsApi,
  installation: installationApi,
  judging: judgingApi,
  leaderboard: leaderboardApi,
  lexicon: lexiconApi,
  masks: masksApi,
  measurements: measurementsApi,
  modelEndpoints: modelEndpointsApi,
  models: modelsApi,
  patients: patientsApi,
  people: peopleApi,
  preferences: preferencesApi,
  protocol: setupApi,
  reading: readingApi,
  releases: releasesApi,
  results: resultsApi,
  server: { health, ...serverApi },
  signIn: signInApi,
  spatialvqa: spatialApi,
  studies: studiesApi,
  textJobs: textJobsApi,
  tokens: tokensApi,
  tumorvqa: tumorApi,
  withdrawals: withdrawalsApi,
} satisfies Record<string, Record<string, Endpoint>>;

export const ENDPOINTS: Endpoint[] = Object.values(API).flatMap((group) => Object.values(group));

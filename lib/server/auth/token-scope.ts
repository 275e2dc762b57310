import { ApiError } from '@/lib/contracts/api-error';
import type { Endpoint } from '@/lib/contracts/endpoint';
import type { App } from '../app';
import { openingIn } from '../dicomweb/uids';
import type { Actor } from './actor';

const OF_ONE_STUDY = /\{(studyId|assignmentId|importId|openingId|studyUid)\}/;

// Whatever belongs to no study and is not listed is closed to tokens, so a new endpoint starts closed.
const FOR_ANY_TOKEN = [
  'GET /health',
  'GET /health/live',
  'GET /openapi.json',
  'GET /session',
  'GET /studies',
  'GET /deltamed/packages/{modelId}/files/{name}',
];
const FOR_ALL_STUDIES = [
  'POST /studies',
  'GET /dicomweb/studies',
  'GET /dicomweb/series',
  'GET /dicomweb/instances',
  'GET /audit',
  'GET /audit.csv',
  'GET /metrics',
  'GET /users',
];
const MAKES_A_TOKEN = 'POST /studies/{studyId}/agent-tokens';
/** They change nothing, and are POSTs for the sake of their body. */
const QUESTIONS = [
  'POST /studies/{studyId}/patients/search',
  'POST /studies/{studyId}/protocol/forecast',
  'POST /studies/{studyId}/results/plan',
];

type Kind = 'assignment' | 'case' | 'import';

async function studyOf({ prisma }: App, kind: Kind, id: string): Promise<string | undefined> {
  const query = { where: { id }, select: { studyId: true } };
  if (kind === 'case') return (await prisma.case.findUnique(query))?.studyId;
  if (kind === 'import') return (await prisma.import.findUnique(query))?.studyId;
  return (await prisma.assignment.findUnique({ where: { id }, select: { case: { select: query.select } } }))
    ?.case.studyId;
}

/** Of everything that the input names. What does not exist is left for the use case to refuse. */
async function studiesNamed(app: App, input: Partial<Record<string, unknown>>): Promise<unknown[]> {
  const opening = typeof input.studyUid === 'string' ? openingIn(input.studyUid) : null;
  const named: [Kind, unknown][] = [
    ['assignment', input.assignmentId],
    ['case', input.caseId],
    ['import', input.importId],
    [input.opening === 'case' ? 'case' : 'assignment', input.openingId],
    [opening?.kind ?? 'case', opening?.id],
  ];
  const studyIds = [input.studyId];
  for (const [kind, id] of named) {
    if (typeof id === 'string')
      studyIds.push(await app.recent.recall(['study of', kind, id], () => studyOf(app, kind, id)));
  }
  return studyIds.filter((studyId) => studyId !== undefined);
}

export function isOpenToTokens({ method, path }: Endpoint): boolean {
  const name = `${method} ${path}`;
  return (
    name !== MAKES_A_TOKEN &&
    (OF_ONE_STUDY.test(path) || [...FOR_ANY_TOKEN, ...FOR_ALL_STUDIES].includes(name))
  );
}

/** Runs before every use case, so that none can forget it. It only narrows: the use case still authorises. */
export async function requireScope(
  app: App,
  { token }: Actor,
  endpoint: Endpoint,
  input: unknown,
): Promise<void> {
  const name = `${endpoint.method} ${endpoint.path}`;
  if (!token || FOR_ANY_TOKEN.includes(name)) return;
  if (!isOpenToTokens(endpoint))
    throw new ApiError('forbidden', 'No API token can do this. Sign in to DeltaRead for it.');
  if (token.access === 'read' && endpoint.method !== 'GET' && !QUESTIONS.includes(name))
    throw new ApiError('forbidden', 'This token can only read.');
  if (token.studyId === null) return;
  if (!OF_ONE_STUDY.test(endpoint.path))
    throw new ApiError('forbidden', 'This needs a token for all your studies.');
  if ((await studiesNamed(app, Object(input))).some((studyId) => studyId !== token.studyId))
    throw new ApiError('notFound', 'There is no such thing in the one study that this token is for.');
}

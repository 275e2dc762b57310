import { route } from '@/lib/server/http/route';
import { commitImport } from '@/lib/server/imports/cohort/steps';

export const POST = route(commitImport);

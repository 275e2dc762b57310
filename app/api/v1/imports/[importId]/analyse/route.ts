import { route } from '@/lib/server/http/route';
import { analyseImport } from '@/lib/server/imports/cohort/steps';

export const POST = route(analyseImport);

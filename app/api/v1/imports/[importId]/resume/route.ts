import { route } from '@/lib/server/http/route';
import { resumeImport } from '@/lib/server/imports/cohort/steps';

export const POST = route(resumeImport);

import { route } from '@/lib/server/http/route';
import { chooseForPatient, listPreviewPatients } from '@/lib/server/imports/cohort/preview';

export const GET = route(listPreviewPatients);
export const PATCH = route(chooseForPatient);

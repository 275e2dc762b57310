import { route } from '@/lib/server/http/route';
import { setOptions } from '@/lib/server/imports/cohort/steps';

export const PUT = route(setOptions);

import { route } from '@/lib/server/http/route';
import { searchExams } from '@/lib/server/imports/cohort/sources';

export const POST = route(searchExams);

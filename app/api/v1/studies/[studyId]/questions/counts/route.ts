import { countQuestions } from '@/lib/server/curation/questions';
import { route } from '@/lib/server/http/route';

export const GET = route(countQuestions);

import { route } from '@/lib/server/http/route';
import { listTumorQuestions } from '@/lib/server/tumorvqa/list-questions';

export const GET = route(listTumorQuestions);

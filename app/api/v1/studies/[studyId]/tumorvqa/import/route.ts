import { route } from '@/lib/server/http/route';
import { importTumorQuestions } from '@/lib/server/tumorvqa/import-questions';

export const POST = route(importTumorQuestions);

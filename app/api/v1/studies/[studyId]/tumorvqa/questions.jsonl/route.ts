import { route } from '@/lib/server/http/route';
import { exportTumorQuestions } from '@/lib/server/tumorvqa/export';

export const GET = route(exportTumorQuestions);

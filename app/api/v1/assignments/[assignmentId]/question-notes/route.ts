import { getQuestionNotes } from '@/lib/server/curation/notes';
import { route } from '@/lib/server/http/route';

export const GET = route(getQuestionNotes);

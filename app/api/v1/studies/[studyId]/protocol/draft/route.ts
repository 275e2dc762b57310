import { route } from '@/lib/server/http/route';
import { saveDraft } from '@/lib/server/studies/draft';

export const PUT = route(saveDraft);

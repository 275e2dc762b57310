import { route } from '@/lib/server/http/route';
import { discardDrafts } from '@/lib/server/delta/drafts';

export const DELETE = route(discardDrafts);

import { route } from '@/lib/server/http/route';
import { openPreview } from '@/lib/server/studies/preview';

export const POST = route(openPreview);

import { createToken } from '@/lib/server/dicomweb/tokens';
import { route } from '@/lib/server/http/route';

export const POST = route(createToken);

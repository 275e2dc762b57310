import { route } from '@/lib/server/http/route';
import { freezeProtocol } from '@/lib/server/studies/freeze';

export const POST = route(freezeProtocol);

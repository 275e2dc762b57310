import { resetPassword } from '@/lib/server/auth/passwords';
import { route } from '@/lib/server/http/route';

export const POST = route(resetPassword);

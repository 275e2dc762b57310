import { changePassword } from '@/lib/server/auth/passwords';
import { route } from '@/lib/server/http/route';

export const PUT = route(changePassword);

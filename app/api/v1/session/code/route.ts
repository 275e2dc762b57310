import { giveCode } from '@/lib/server/auth/second-step';
import { route } from '@/lib/server/http/route';

export const POST = route(giveCode);

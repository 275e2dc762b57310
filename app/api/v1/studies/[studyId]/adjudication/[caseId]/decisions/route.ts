import { decide } from '@/lib/server/adjudication/decide';
import { route } from '@/lib/server/http/route';

export const POST = route(decide);

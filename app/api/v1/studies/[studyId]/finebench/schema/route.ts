import { editSchema } from '@/lib/server/finebench/schema';
import { route } from '@/lib/server/http/route';

export const POST = route(editSchema);

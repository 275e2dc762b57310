import { downloadSchema } from '@/lib/server/finebench/schema';
import { route } from '@/lib/server/http/route';

export const GET = route(downloadSchema);

import { route } from '@/lib/server/http/route';
import { getBuiltCase } from '@/lib/server/delta/built-cases';

export const GET = route(getBuiltCase);

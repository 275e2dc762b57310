import { correctOrder } from '@/lib/server/cases/correct-order';
import { route } from '@/lib/server/http/route';

export const PUT = route(correctOrder);

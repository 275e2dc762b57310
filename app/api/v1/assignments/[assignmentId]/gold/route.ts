import { route } from '@/lib/server/http/route';
import { setGoldCase } from '@/lib/server/studies/gold-cases';

export const PUT = route(setGoldCase);

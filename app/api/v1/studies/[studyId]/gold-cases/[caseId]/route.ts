import { route } from '@/lib/server/http/route';
import { removeGoldCase } from '@/lib/server/studies/gold-cases';

export const DELETE = route(removeGoldCase);

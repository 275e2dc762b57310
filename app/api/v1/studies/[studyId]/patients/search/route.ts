import { listPatients } from '@/lib/server/cases/patients';
import { route } from '@/lib/server/http/route';

export const POST = route(listPatients);

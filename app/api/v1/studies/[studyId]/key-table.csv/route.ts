import { exportKeyTable } from '@/lib/server/cases/key-table';
import { route } from '@/lib/server/http/route';

export const GET = route(exportKeyTable);

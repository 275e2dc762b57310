import { route } from '@/lib/server/http/route';
import { exportLedger } from '@/lib/server/withdrawal/withdrawals';

export const GET = route(exportLedger);

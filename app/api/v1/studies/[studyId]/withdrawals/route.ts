import { route } from '@/lib/server/http/route';
import { listWithdrawals } from '@/lib/server/withdrawal/withdrawals';

export const GET = route(listWithdrawals);

import { route } from '@/lib/server/http/route';
import { previewWithdrawal } from '@/lib/server/withdrawal/preview';
import { withdrawPatient } from '@/lib/server/withdrawal/withdrawals';

export const GET = route(previewWithdrawal);
export const POST = route(withdrawPatient);

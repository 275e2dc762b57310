import { route } from '@/lib/server/http/route';
import { allowImport } from '@/lib/server/withdrawal/withdrawals';

export const POST = route(allowImport);

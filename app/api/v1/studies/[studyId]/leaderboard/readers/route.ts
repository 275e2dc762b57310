import { route } from '@/lib/server/http/route';
import { scoreReaders } from '@/lib/server/leaderboard/readers';

export const POST = route(scoreReaders);

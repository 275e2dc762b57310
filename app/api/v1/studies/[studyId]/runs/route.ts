import { route } from '@/lib/server/http/route';
import { uploadRun } from '@/lib/server/leaderboard/upload';

export const POST = route(uploadRun);

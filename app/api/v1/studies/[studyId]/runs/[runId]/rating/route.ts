import { route } from '@/lib/server/http/route';
import { sendToRating } from '@/lib/server/leaderboard/rating';

export const POST = route(sendToRating);

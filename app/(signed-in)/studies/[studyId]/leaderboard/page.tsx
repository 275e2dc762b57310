export { LeaderboardPage as default } from '@/components/leaderboard/leaderboard-page';

export const metadata = { title: 'Leaderboard' };

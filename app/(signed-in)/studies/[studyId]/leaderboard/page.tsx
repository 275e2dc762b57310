export { LeaderboardPage as default } from '@/components/leaderboard/leaderboard-page';

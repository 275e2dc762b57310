export { JudgingPage as default } from '@/components/leaderboard/judging-page';

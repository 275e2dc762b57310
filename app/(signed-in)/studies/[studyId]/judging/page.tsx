export { JudgingPage as default } from '@/components/leaderboard/judging-page';

export const metadata = { title: 'Judging answers' };

export { RunPage as default } from '@/components/leaderboard/run-page';

export const metadata = { title: 'Run' };

export { RunPage as default } from '@/components/leaderboard/run-page';

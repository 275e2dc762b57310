export { FineBenchPage as default } from '@/components/finebench/finebench-page';

export const metadata = { title: 'FineBench' };

export { FineBenchPage as default } from '@/components/finebench/finebench-page';

export { TracePage as default } from '@/components/agents/trace-page';

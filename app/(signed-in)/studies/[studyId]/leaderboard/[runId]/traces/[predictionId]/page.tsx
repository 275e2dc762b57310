export { TracePage as default } from '@/components/agents/trace-page';

export const metadata = { title: 'Trace' };

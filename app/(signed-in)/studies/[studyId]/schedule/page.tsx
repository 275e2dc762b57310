export { SchedulePage as default } from '@/components/protocol/schedule-page';

export const metadata = { title: 'Schedule' };

export { QueuePage as default } from '@/components/adjudication/queue-page';

export const metadata = { title: 'Adjudication' };

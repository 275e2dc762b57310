export { QueuePage as default } from '@/components/adjudication/queue-page';

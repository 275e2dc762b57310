export { SchedulePage as default } from '@/components/protocol/schedule-page';

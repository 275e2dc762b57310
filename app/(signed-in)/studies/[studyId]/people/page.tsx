export { PeoplePage as default } from '@/components/studies/people-page';

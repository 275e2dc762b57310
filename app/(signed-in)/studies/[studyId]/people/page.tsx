export { PeoplePage as default } from '@/components/people/people-page';

export const metadata = { title: 'People' };

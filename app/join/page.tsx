export { JoinPage as default } from '@/components/account/join-page';

export const metadata = { title: 'Invitation' };

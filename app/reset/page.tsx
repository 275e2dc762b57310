export { ResetPage as default } from '@/components/account/reset-page';

export const metadata = { title: 'Set a password' };

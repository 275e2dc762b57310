export { ProfilePage as default } from '@/components/account/profile-page';

export const metadata = { title: 'Your profile' };

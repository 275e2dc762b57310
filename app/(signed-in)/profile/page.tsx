export { ProfilePage as default } from '@/components/account/profile-page';

export { ResetPage as default } from '@/components/account/reset-page';

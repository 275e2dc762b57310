export { SignedIn as default } from '@/components/account/signed-in';

export { JoinPage as default } from '@/components/account/join-page';

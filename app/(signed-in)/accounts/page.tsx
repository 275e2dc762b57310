export { AccountsPage as default } from '@/components/account/accounts-page';

export { AccountsPage as default } from '@/components/account/accounts-page';

export const metadata = { title: 'Accounts' };

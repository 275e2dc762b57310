export { InstallationPage as default } from '@/components/installation/installation-page';

export const metadata = { title: 'Installation' };

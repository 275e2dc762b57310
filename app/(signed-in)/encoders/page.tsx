export { EncodersPage as default } from '@/components/encoders/encoders-page';

export const metadata = { title: 'Text encoders' };

export { EncodersPage as default } from '@/components/encoders/encoders-page';

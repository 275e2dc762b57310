export { ProtocolPage as default } from '@/components/protocol/protocol-page';

export const metadata = { title: 'Protocol' };

export { ProtocolPage as default } from '@/components/protocol/protocol-page';

export { DeltaPage as default } from '@/components/delta/delta-page';

export { DeltaPage as default } from '@/components/delta/delta-page';

export const metadata = { title: 'CT-ΔBench' };

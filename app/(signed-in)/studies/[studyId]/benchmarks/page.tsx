export { BenchmarksHome as default } from '@/components/studies/benchmarks-layout';

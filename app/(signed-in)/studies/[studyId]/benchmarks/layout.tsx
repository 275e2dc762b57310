export { BenchmarksLayout as default } from '@/components/studies/benchmarks-layout';

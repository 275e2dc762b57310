export { TumorPage as default } from '@/components/tumorvqa/tumor-page';

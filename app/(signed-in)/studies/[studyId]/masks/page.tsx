export { MasksPage as default } from '@/components/masks/masks-page';

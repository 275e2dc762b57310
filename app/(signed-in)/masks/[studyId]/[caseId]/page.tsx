export { CaseMasksPage as default } from '@/components/masks/case-masks-page';

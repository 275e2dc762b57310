export { CaseMasksPage as default } from '@/components/masks/case-masks-page';

export const metadata = { title: 'Masks of a case' };

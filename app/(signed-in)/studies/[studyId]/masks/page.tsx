export { MasksPage as default } from '@/components/masks/masks-page';

export const metadata = { title: 'Masks' };

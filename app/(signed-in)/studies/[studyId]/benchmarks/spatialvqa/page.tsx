export { SpatialPage as default } from '@/components/spatialvqa/spatial-page';

export const metadata = { title: 'SpatialVQA' };

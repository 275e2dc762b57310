export { SpatialPage as default } from '@/components/spatialvqa/spatial-page';

/** CT-SpatialVQA's six categories, spelled as in its files. */
export const SPATIAL_CATEGORIES = [
  'Laterality & Bilateral Symmetry',
  'Longitudinal (Vertical) Position',
  'Anterior-Posterior (Depth) Relations',
  'Medial-Lateral Orientation (Centricity)',
  'Adjacency & Containment',
  'Spatial Extent & Boundaries',
] as const;
export type SpatialCategory = (typeof SPATIAL_CATEGORIES)[number];

export interface SpatialQuestion {
  question: string;
  categories: SpatialCategory[];
}

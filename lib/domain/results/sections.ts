/** The parts of the dashboard, and the tables of each. */
export const SECTIONS = {
  overview: ['progress', 'quality', 'validation', 'models', 'agreement', 'ratings'],
  agreement: [
    'statistics',
    'classes',
    'distribution',
    'confusion',
    'readerPairs',
    'blandAltman',
    'coefficients',
  ],
  events: ['changeTypes', 'eventF1'],
  quality: ['levelDrift', 'peerDrift', 'readerRepeats', 'repeats', 'quality', 'planted'],
  deltamed: ['beforeAndAfter', 'aided'],
  metrics: ['correlations', 'metric'],
} as const;
export type Section = keyof typeof SECTIONS;
export const SECTION_NAMES = Object.keys(SECTIONS) as Section[];

export type TableId = (typeof SECTIONS)[Section][number];
export const TABLE_IDS: TableId[] = [...new Set(Object.values(SECTIONS).flat())];

import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { Display, Preferences } from '@/lib/domain/viewing/display';
import type { ShownEvidence } from './measuring';
import type { ShownScans } from './shown-scans';

/** What the toolbars and the layout depend on. Scrolling changes none of it. */
export interface Controls {
  display: Display;
  preferences: Preferences;
  scans: ShownScans;
  linked: boolean;
  /** The length of the reader's correction to the link, to a tenth. */
  nudgeMm: number;
  /** Whether two scans are on show, and are registered and not merely linked by their centres. */
  canCompare: boolean;
  /** From the first picture on. */
  isShowing: boolean;
  hasModelOverlay: boolean;
  /** The masks on show. */
  maskKind: MaskKind | null;
  evidence: ShownEvidence[];
  canMeasure: boolean;
  isSegmenting: boolean;
  selectedId: string | null;
  /** What to do next, or why the last action did nothing. */
  notice: string | null;
  error: Error | null;
}

export const OPENING_CONTROLS = {
  linked: true,
  nudgeMm: 0,
  canCompare: false,
  isShowing: false,
  hasModelOverlay: false,
  maskKind: null,
  evidence: [],
  canMeasure: false,
  isSegmenting: false,
  selectedId: null,
  notice: null,
  error: null,
} satisfies Partial<Controls>;

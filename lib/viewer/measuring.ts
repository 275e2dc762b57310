import { cross, distance, dot, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Evidence, Figure, Measurement } from '@/lib/domain/measurement/evidence';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import { areComparable, offersOn, offerTakenBy, type Offer } from '@/lib/domain/measurement/pairing';
import { toPatient } from '@/lib/domain/viewing/camera';
import { isMeasuring, type Tool } from '@/lib/domain/viewing/display';
import { otherThan } from '@/lib/domain/viewing/link';
import { sliceSpacingMm, type Plane, type Vec2 } from '@/lib/domain/viewing/plane';
import { Nodules } from './nodules';
import type { Drawn } from './pane';
import { isOtherScan, otherIdOf } from './shown-scans';
import type { Viewer } from './viewer';

export interface ShownEvidence {
  evidence: Evidence;
  /** Whose it is, where that of several readers is drawn. */
  label?: string;
}

export interface ShownFigure extends ShownEvidence {
  measurement: Measurement;
}

interface Sketch {
  side: Timepoint;
  replacesId?: string;
  measurement: Measurement;
}

const HIT_SLACK_PX = 4;

export const newEvidenceId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join('');
export const nextNumber = (lesions: Evidence[]): number =>
  Math.max(0, ...lesions.map(({ number }) => number)) + 1;

/** How far a point lies in front of the picture or behind it, beyond the picture's own thickness. */
export function depthBeyondMm({ picture }: Drawn, plane: Plane, pointMm: Vec3): number {
  const { sheet, slices, layers } = picture;
  const awayMm = Math.abs(dot(subtract(pointMm, sheet.originMm), cross(sheet.right, sheet.down)));
  return awayMm - (layers.length * sliceSpacingMm(slices.grid, plane)) / 2 - 1e-3;
}

/** The lesions on the images, and the making of new ones. Whoever shows the viewer keeps them. */
export class Measuring {
  readonly nodules: Nodules;
  sketched: Sketch | null = null;
  private keep: ((evidence: Evidence) => void) | null = null;
  /** The lesion that the reader has asked to measure on the other date, wherever it turns out to lie. */
  private awaitedId: string | null = null;

  constructor(private readonly viewer: Viewer) {
    this.nodules = new Nodules(viewer.redraw);
  }

  get shown(): ShownEvidence[] {
    return this.viewer.controls.get().evidence;
  }

  /** Without `keep`, the evidence is only shown. */
  setEvidence(shown: ShownEvidence[], keep: Measuring['keep']): void {
    this.keep = keep;
    if (!keep && isMeasuring(this.viewer.display.tool)) this.viewer.setDisplay({ tool: 'window' });
    // A lesion may support several answers, and is drawn once.
    const evidence = [...new Map(shown.map((each) => [each.evidence.id, each])).values()];
    this.viewer.controls.set({ evidence, canMeasure: keep !== null });
    this.viewer.redraw();
  }

  /** Without a voxel size, there are no millimetres to give. */
  allows(side: Timepoint, tool: Tool): boolean {
    const isSized = !this.viewer.scans[side]?.facts.spacingUnknown || tool === 'point' || !isMeasuring(tool);
    if (!isSized) this.viewer.say('This scan’s files give no voxel size, so it cannot be measured.');
    return this.keep !== null && isSized;
  }

  /** Those on the scan that the side now shows. */
  figuresOf(side: Timepoint): ShownFigure[] {
    return this.shown.flatMap((each) => {
      const measurement = each.evidence[side];
      return measurement && measurement.otherScan?.id === otherIdOf(this.viewer.scans[side])
        ? [{ ...each, measurement }]
        : [];
    });
  }

  /** A drawing belongs to its slice; a pin or a volume shows in any plane that cuts it. */
  figuresOn(plane: Plane, drawn: Drawn): ShownFigure[] {
    if (drawn.isCompared) return [];
    return this.figuresOf(drawn.space).filter(({ measurement }) => {
      const { pointMm, diameterMm } = placeOf(measurement);
      const reachMm = measurement.tool === 'volume' ? diameterMm / 2 : 0;
      const isSolid = measurement.tool === 'volume' || measurement.tool === 'point';
      return (isSolid || measurement.plane === plane) && depthBeyondMm(drawn, plane, pointMm) <= reachMm;
    });
  }

  lesionAt(plane: Plane, drawn: Drawn, at: Vec2): ShownFigure | undefined {
    return this.figuresOn(plane, drawn).findLast(({ measurement }) => {
      const { pointMm, diameterMm } = placeOf(measurement);
      return (
        distance(pointMm, toPatient(drawn.camera, at)) <= diameterMm / 2 + HIT_SLACK_PX * drawn.camera.mmPerPx
      );
    });
  }

  offers(side: Timepoint): Offer[] {
    const other = otherThan(side);
    if (!this.keep || !this.viewer.scans[side]) return [];
    const lesions = this.figuresOf(other).flatMap(({ evidence }) =>
      evidence.source === 'reader' ? [evidence] : [],
    );
    return offersOn(side, lesions, (pointMm) => this.viewer.match(other, pointMm));
  }

  select(selectedId: string): void {
    if (selectedId !== this.awaitedId) this.awaitedId = null;
    this.viewer.controls.set({ selectedId });
    this.viewer.redraw();
  }

  sketch(sketched: Sketch | null): void {
    this.sketched = sketched;
    this.viewer.redraw();
  }

  /** The figure changes `of`, or completes the lesion that was offered at its spot, or starts a new one. */
  add(side: Timepoint, plane: Plane, figure: Figure, of?: Evidence): void {
    const { viewer } = this;
    const offers = this.offers(side);
    const awaited = offers.find(
      ({ evidence, measured }) => evidence.id === this.awaitedId && areComparable(measured, figure),
    );
    const number = nextNumber(this.shown.map(({ evidence }) => evidence));
    const blank: Evidence = {
      kind: 'lesion',
      id: newEvidenceId(),
      number,
      source: 'reader',
      baseline: null,
      followup: null,
    };
    const scan = viewer.scans[side];
    const measurement: Measurement = {
      ...figure,
      plane,
      ...(isOtherScan(scan) && { otherScan: { id: scan.id, day: scan.day } }),
    };
    const evidence = {
      ...(of ?? (awaited ?? offerTakenBy(figure, offers))?.evidence ?? blank),
      [side]: measurement,
    };
    this.awaitedId = null;
    viewer.controls.set({
      evidence: [...this.shown.filter((each) => each.evidence.id !== evidence.id), { evidence }],
    });
    this.keep?.(evidence);
    this.select(evidence.id);
    viewer.say(
      viewer.display.tool === 'axes' && figure.tool === 'length'
        ? 'Now drag across it for the short axis.'
        : null,
    );
    if (!evidence[otherThan(side)]) viewer.bringOtherTo(side, plane, placeOf(figure).pointMm);
  }

  async addVolume(side: Timepoint, plane: Plane, seedMm: Vec3): Promise<void> {
    const { viewer } = this;
    if (!this.allows(side, 'volume') || viewer.controls.get().isSegmenting) return;
    const frames = viewer.framesOf(side);
    viewer.controls.set({ isSegmenting: true, notice: null });
    try {
      const { figure } = await this.nodules.segment(frames, seedMm);
      if (viewer.isOpen && viewer.scans[side]?.framesUrl === frames.scan.framesUrl)
        this.add(side, plane, figure);
    } catch (error) {
      viewer.say(error instanceof Error ? error.message : String(error));
    }
    viewer.controls.set({ isSegmenting: false });
  }

  /** Takes up a lesion's offer. A size is never copied: it would pull the reader toward "no change". */
  measureOtherDate(evidence: Evidence): void {
    const side = TIMEPOINTS.find((each) => !evidence[each]);
    this.viewer.showEvidence(evidence);
    const offer = side && this.offers(side).find((each) => each.evidence.id === evidence.id);
    if (!side || !offer) return;
    const { tool, plane } = offer.measured;
    this.awaitedId = evidence.id;
    this.viewer.setDisplay({ side, tool });
    if (tool === 'volume') void this.addVolume(side, plane, offer.pointMm);
    else this.viewer.say(`Measure lesion ${evidence.number} near the dashed ring.`);
  }
}

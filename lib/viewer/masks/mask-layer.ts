import { Store } from '@/lib/client/store';
import { patientToIndex } from '@/lib/domain/imaging/grid';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { appearanceOf, STRUCTURE_GROUPS, type StructureGroup } from '@/lib/domain/masks/appearance';
import { withRuns } from '@/lib/domain/masks/changes';
import type { MaskSet, Runs, Structure } from '@/lib/domain/masks/mask-set';
import { canonicalName, isLesionLabel, LESION_LABELS, spokenName } from '@/lib/domain/masks/names';
import { sameGrid } from '@/lib/domain/masks/regrid';
import { holds } from '@/lib/domain/masks/runs';
import { countShared, difference, union } from '@/lib/domain/masks/set-operations';
import { strokeRuns } from '@/lib/domain/viewing/brush';
import { toPatient } from '@/lib/domain/viewing/camera';
import { isPainting } from '@/lib/domain/viewing/display';
import { onSlice, sliceAt, type Plane, type Vec2 } from '@/lib/domain/viewing/plane';
import type { Drag } from '../gestures';
import { circle, type Pen } from '../overlay/pen';
import type { Drawn } from '../pane';
import { isOtherScan } from '../shown-scans';
import type { Viewer } from '../viewer';
import { Corrections } from './corrections';
import { drawStructures } from './draw-masks';

export interface MaskSettings {
  hidden: StructureGroup[];
  /** The structure that the brush and eraser change. */
  label: string | null;
  diameterMm: number;
  /** The structures under the pointer, topmost first. */
  pointedAt: string;
}

const lesionSiteOf = (name: string): string | null => {
  const canonical = canonicalName(name);
  return canonical && isLesionLabel(canonical) ? LESION_LABELS[canonical].site : null;
};

/** One lesion may be in several labels, and would keep its size if it were erased from only one. */
function erased(masks: MaskSet, label: string, stroke: Runs): MaskSet {
  const site = lesionSiteOf(label);
  return masks.structures
    .filter(({ name }) => name === label || (site !== null && lesionSiteOf(name) === site))
    .filter(({ runs }) => countShared(stroke, runs, masks.grid) > 0)
    .reduce((left, { name }) => withRuns(left, name, (runs) => difference(runs, stroke, masks.grid)), masks);
}

/** Draws a case's masks over its panes, and lets the brush and eraser change them. */
export class MaskLayer {
  readonly settings = new Store<MaskSettings>({ hidden: [], label: null, diameterMm: 6, pointedAt: '' });
  readonly corrections: Corrections;
  private readonly appearances = new Map<string, ReturnType<typeof appearanceOf>>();
  private pointer: { plane: Plane; space: Timepoint; at: Vec2 } | null = null;

  constructor(private readonly viewer: Viewer) {
    this.corrections = new Corrections((notice) => viewer.say(notice));
    this.corrections.subscribe(viewer.redraw);
  }

  /** Gives the function that takes the masks off the images again. */
  attach(): () => void {
    const { viewer } = this;
    viewer.masks = this;
    viewer.redraw();
    return () => {
      viewer.masks = null;
      if (isPainting(viewer.display.tool)) viewer.setDisplay({ tool: 'window' });
      viewer.redraw();
    };
  }

  change(settings: Partial<MaskSettings>): void {
    this.settings.set(settings);
    this.viewer.redraw();
  }

  draw(pen: Pen, plane: Plane, drawn: Drawn): void {
    const masks = this.masksOn(drawn);
    if (!masks) return;
    const { label, diameterMm } = this.settings.get();
    const painting = isPainting(this.viewer.display.tool);
    const structures = this.shownOf(masks).map(({ name, runs }) => ({
      runs,
      colour: this.appearance(name).colour,
      isFilled: painting && name === label,
    }));
    drawStructures(pen, { grid: masks.grid, plane, slice: this.sliceOf(masks, plane, drawn) }, structures);
    if (painting && this.pointer?.plane === plane && this.pointer.space === drawn.space)
      pen.stroke(
        circle(this.pointer.at, diameterMm / 2 / drawn.camera.mmPerPx),
        '#fff',
        this.viewer.display.tool === 'eraser',
      );
  }

  point(plane: Plane, drawn: Drawn | null, at: Vec2 | null): void {
    this.pointer = drawn && at && { plane, space: drawn.space, at };
    if (isPainting(this.viewer.display.tool)) this.viewer.redraw();
    const masks = drawn && this.masksOn(drawn);
    if (!masks || !at) return this.settings.set({ pointedAt: '' });
    const { grid } = masks;
    const index = patientToIndex(
      grid,
      onSlice(grid, plane, toPatient(drawn.camera, at), this.sliceOf(masks, plane, drawn)),
    );
    const under = this.shownOf(masks).filter(({ runs }) => holds(runs, grid.size, ...index));
    this.settings.set({
      pointedAt: under
        .map(({ name }) => spokenName(name))
        .reverse()
        .join(' · '),
    });
  }

  /** A stroke of the brush or the eraser. It stays on the slice on which it began. */
  stroke(plane: Plane, drawn: Drawn, from: Vec2): Drag | null {
    const { viewer, corrections } = this;
    const before = this.masksOn(drawn);
    const { label, diameterMm } = this.settings.get();
    const isErasing = viewer.display.tool === 'eraser';
    if (
      !before ||
      !label ||
      !(isLesionLabel(label) || before.structures.some(({ name }) => name === label))
    ) {
      viewer.say(
        before ? 'Choose one of this scan’s structures to correct.' : 'This scan has no masks to correct.',
      );
      return null;
    }
    const slice = this.sliceOf(before, plane, drawn);
    let fromMm = toPatient(drawn.camera, from);
    const move = (to: Vec2): void => {
      const toMm = toPatient(drawn.camera, to);
      const masks = corrections.get().sets[drawn.space] ?? before;
      const stroke = strokeRuns(masks.grid, { plane, slice, fromMm, toMm, diameterMm });
      const painted = (): MaskSet => withRuns(masks, label, (runs) => union([runs, stroke], masks.grid));
      corrections.show(drawn.space, isErasing ? erased(masks, label, stroke) : painted());
      fromMm = toMm;
    };
    move(from);
    return { move, end: () => corrections.commit(drawn.space, before) };
  }

  /** Masks belong to the case's own scans, and not to a picture made of both. */
  private masksOn({ space, isCompared }: Drawn): MaskSet | undefined {
    const [scan, masks] = [this.viewer.scans[space], this.corrections.get().sets[space]];
    return scan && masks && !isCompared && !isOtherScan(scan) && sameGrid(masks.grid, scan.grid)
      ? masks
      : undefined;
  }

  private sliceOf({ grid }: MaskSet, plane: Plane, { space }: Drawn): number {
    return sliceAt(grid, plane, this.viewer.view.sides[space].cursorMm).slice;
  }

  private appearance(name: string): ReturnType<typeof appearanceOf> {
    const appearance = this.appearances.get(name) ?? appearanceOf(name);
    this.appearances.set(name, appearance);
    return appearance;
  }

  private shownOf({ structures }: MaskSet): Structure[] {
    const { hidden, label } = this.settings.get();
    const inHand = isPainting(this.viewer.display.tool) ? label : null;
    return STRUCTURE_GROUPS.flatMap((group) =>
      structures.filter(
        ({ name }) => this.appearance(name).group === group && (name === inHand || !hidden.includes(group)),
      ),
    );
  }
}

import {
  annotation,
  Enums,
  LengthTool,
  PanTool,
  ToolGroupManager,
  utilities,
  WindowLevelTool,
  ZoomTool,
} from '@cornerstonejs/tools';
import type { Types } from '@cornerstonejs/tools';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { sliceAt } from '@/lib/domain/viewing/link';
import type { Length } from '@/lib/domain/viewing/view';
import type { Pane } from './pane';

const TOOL_NAMES = {
  window: WindowLevelTool.toolName,
  pan: PanTool.toolName,
  zoom: ZoomTool.toolName,
  length: LengthTool.toolName,
};
/** What the left button does. The middle one always pans, and the right one zooms. */
export type Tool = keyof typeof TOOL_NAMES;

const GROUP = 'pair';
const { Primary, Auxiliary, Secondary } = Enums.MouseBindings;
const FIXED_BUTTONS: Partial<Record<Tool, Enums.MouseBindings>> = { pan: Auxiliary, zoom: Secondary };

const endsOf = (data: Types.Annotation['data']): [Vec3, Vec3] => {
  const [from, to] = (data.handles?.points ?? []).map((point): Vec3 => [point[0], point[1], point[2]]);
  return [from, to];
};

/** Cornerstone's mouse tools on both panes, and the lengths that they draw. */
export class Tools {
  private readonly group: Types.IToolGroup;

  constructor(private readonly panes: Record<Timepoint, Pane>) {
    const group = ToolGroupManager.createToolGroup(GROUP);
    if (!group) throw new Error('Another pair is still open.');
    this.group = group;
    group.addTool(TOOL_NAMES.window);
    group.addTool(TOOL_NAMES.pan);
    group.addTool(TOOL_NAMES.zoom);
    group.addTool(TOOL_NAMES.length, {
      // Cornerstone's own label drops decimals as a length grows, and growth rules need tenths.
      getTextLines: (data: Types.Annotation['data'], targetId: string) => {
        const isUnscaled = Object.values(panes).some(
          ({ scan }) => scan.facts.spacingUnknown && targetId.includes(scan.framesUrl),
        );
        return [`${distance(...endsOf(data)).toFixed(1)} ${isUnscaled ? 'pixels' : 'mm'}`];
      },
    });
    for (const { viewport } of Object.values(panes))
      group.addViewport(viewport.id, viewport.renderingEngineId);
  }

  choose(chosen: Tool): void {
    for (const [tool, name] of Object.entries(TOOL_NAMES) as [Tool, string][]) {
      this.group.setToolPassive(name, { removeAllBindings: true });
      const buttons = [FIXED_BUTTONS[tool], tool === chosen ? Primary : undefined].flatMap(
        (button) => button ?? [],
      );
      if (buttons.length > 0)
        this.group.setToolActive(name, { bindings: buttons.map((mouseButton) => ({ mouseButton })) });
    }
  }

  lengths(): Length[] {
    return TIMEPOINTS.flatMap((timepoint) =>
      annotation.state
        .getAnnotations(TOOL_NAMES.length, this.panes[timepoint].scan.framesUrl)
        .map(({ data }) => ({ timepoint, endsMm: endsOf(data) })),
    );
  }

  addLength({ timepoint, endsMm }: Length): void {
    const { scan, frames } = this.panes[timepoint];
    const metadata = {
      toolName: TOOL_NAMES.length,
      FrameOfReferenceUID: scan.framesUrl,
      referencedImageId: frames.imageIds[sliceAt(scan.grid, endsMm[0]).slice],
    };
    const drawn = LengthTool.createAnnotation({ metadata, data: { handles: { points: endsMm } } });
    annotation.state.addAnnotation(drawn, scan.framesUrl);
  }

  /** The selected length, else the newest on a slice that is on show. */
  deleteLength(): void {
    const shown = Object.values(this.panes).map((pane) => pane.viewport.getCurrentImageId());
    const visible = annotation.state
      .getAllAnnotations()
      .filter(({ metadata }) => shown.includes(metadata?.referencedImageId ?? ''));
    const doomed =
      visible.find(({ annotationUID = '' }) => annotation.selection.isAnnotationSelected(annotationUID)) ??
      visible.at(-1);
    if (doomed?.annotationUID) annotation.state.removeAnnotation(doomed.annotationUID);
    utilities.triggerAnnotationRenderForViewportIds(
      Object.values(this.panes).map((pane) => pane.viewport.id),
    );
  }

  close(): void {
    annotation.state.removeAllAnnotations();
    ToolGroupManager.destroyToolGroup(GROUP);
  }
}

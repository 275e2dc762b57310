import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { isNavigating, type PanePlace } from '@/lib/domain/viewing/display';
import { toSlice } from '@/lib/domain/viewing/view';
import type { Controls } from '@/lib/viewer/controls';
import { scanOn } from '@/lib/viewer/shown-scans';
import type { Viewer } from '@/lib/viewer/viewer';
import { ComparisonIdentity, PaneIdentity } from './pane-identity';
import { Absence, PANE_TEXT, Readouts, SideLetters, SliceBar } from './pane-readouts';

interface PaneProps {
  images: CaseImages;
  viewer: Viewer;
  controls: Controls;
  place: PanePlace;
  isOutlined: boolean;
}

/** Keys that rate must not stay live while the reader is looking at the images. Typing is left alone. */
function releaseForm(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[data-answers], [role=tablist]')) focused.blur();
}

export function ScanPane({ images, viewer, controls, place, isOutlined }: PaneProps): ReactNode {
  const { side, plane } = place;
  const { display, canCompare, scans } = controls;
  const pane = viewer.stage.paneAt(place);
  const element = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (element.current && overlay.current) return viewer.stage.mount(pane, element.current, overlay.current);
  }, [viewer, pane]);

  const comparison = side === 'baseline' && canCompare ? display.comparison : null;
  const space = comparison ? 'followup' : side;
  const scan = scanOn(scans, space);
  const name = plane === 'axial' ? side : `${side}-${plane}`;
  const isPointing = !isNavigating(display.tool) || display.tool === 'crosshair';
  return (
    <section
      aria-label={`${TIMEPOINT_LABELS[side]} ${plane === 'axial' ? 'scan' : plane}`}
      className="@container relative min-h-0 min-w-0 overflow-hidden bg-black select-none"
    >
      <div
        ref={element}
        data-viewport={name}
        className={clsx(
          'absolute inset-0 outline-none',
          isPointing && 'cursor-crosshair',
          controls.isSegmenting && 'cursor-progress',
        )}
        onPointerEnter={releaseForm}
        onWheel={releaseForm}
        onPointerDown={() => (document.activeElement as HTMLElement | null)?.blur()}
      />
      <canvas
        ref={overlay}
        data-overlay={name}
        width={0}
        height={0}
        className="pointer-events-none absolute inset-0 size-full"
      />
      <Readouts pane={pane} scan={scan} />
      <Absence pane={pane} scan={scan} />
      <div className={PANE_TEXT}>
        {comparison ? (
          <ComparisonIdentity {...{ images, controls, comparison }} />
        ) : (
          <PaneIdentity {...{ images, controls, side }} />
        )}
        <SideLetters scan={scan} plane={plane} />
      </div>
      <SliceBar
        pane={pane}
        scan={scan}
        onSlice={(slice) => viewer.setView(toSlice(viewer.view, viewer.pair, space, plane, slice))}
      />
      {isOutlined && <div className="border-accent/50 pointer-events-none absolute inset-0 border" />}
    </section>
  );
}

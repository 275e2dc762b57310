import clsx from 'clsx';
import { useSyncExternalStore, type ReactNode } from 'react';
import type { ReadScan } from '@/lib/contracts/case-images';
import { scale } from '@/lib/domain/imaging/vector';
import { isPadding } from '@/lib/domain/imaging/volume';
import { orientationLetter } from '@/lib/domain/viewing/orientation';
import { PLANE_LABELS, sheetOf, sliceCount, sliceNumber, type Plane } from '@/lib/domain/viewing/plane';
import { NO_DATA, PROJECTION_LABELS } from '@/lib/domain/viewing/section';
import type { Pane } from '@/lib/viewer/pane';
import type { PaneStatus } from '@/lib/viewer/pane-status';
import { Button } from '../ui/button';
import { millimetres } from './scan-names';

export const PANE_TEXT =
  'pointer-events-none absolute inset-x-3.5 inset-y-1.5 text-xs tabular-nums [paint-order:stroke] [-webkit-text-stroke:3px_#000] [text-shadow:0_0_3px_#000] @max-sm:text-[0.625rem]';

interface ReadoutProps {
  pane: Pane;
  scan: ReadScan;
}

const useStatus = ({ status }: Pane): PaneStatus => useSyncExternalStore(status.subscribe, status.get);

/** From the same sheet that places the pixels. */
export function SideLetters({ scan, plane }: { scan: ReadScan; plane: Plane }): ReactNode {
  if (scan.facts.orientationUnknown) return null;
  const { right, down } = sheetOf(scan.grid, plane, 0);
  const edges = [
    ['left', scale(right, -1), 'top-1/2 left-0 -translate-y-1/2'],
    ['right', right, 'top-1/2 right-0 -translate-y-1/2'],
    ['top', scale(down, -1), 'top-0 left-1/2 -translate-x-1/2'],
    ['bottom', down, 'bottom-0 left-1/2 -translate-x-1/2'],
  ] as const;
  return edges.map(([edge, direction, place]) => (
    <span
      key={edge}
      data-edge={edge}
      className={clsx('absolute text-sm font-semibold text-amber-200', place)}
    >
      {orientationLetter(direction)}
    </span>
  ));
}

/** Whatever stands in for a slice that cannot be shown. The slice beside it never does. */
export function Absence({ pane, scan }: ReadoutProps): ReactNode {
  const { state, slice, shownSlice } = useStatus(pane);
  if (state === 'shown') return null;
  const name = `Slice ${sliceNumber(scan.grid, pane.place.plane, slice)}`;
  return (
    <div
      className={clsx(
        'text-quiet pointer-events-none absolute inset-0 grid content-center justify-items-center gap-3 bg-black p-8 text-center',
        // A slice that comes at once must not make the pane blink. Until the cover shows, the readout names the last one.
        state === 'loading' &&
          shownSlice !== null &&
          'transition-opacity delay-100 duration-0 starting:opacity-0',
      )}
    >
      {state === 'loading' && (shownSlice === null ? 'Loading the scan…' : `${name} is loading…`)}
      {state === 'missing' && <p className="text-warn">{name} was missing from the source files.</p>}
      {state === 'failed' && (
        <>
          <p role="alert">{name} could not be loaded.</p>
          <Button className="pointer-events-auto" onClick={pane.retry}>
            Try again
          </Button>
        </>
      )}
    </div>
  );
}

function thicknessText({ facts }: ReadScan, plane: Plane, { projection, thicknessMm }: PaneStatus): string {
  const kind = projection ? PROJECTION_LABELS[projection] : PLANE_LABELS[plane];
  return `${kind} · ${facts.spacingUnknown ? 'voxel size unknown' : millimetres(thicknessMm)}`;
}

const huText = (hu: number): string =>
  hu === NO_DATA ? 'No data' : isPadding(hu) ? 'Outside the scan' : `${hu} HU`;

/** With the slice bar, all of the page that a scroll step draws again. */
export function Readouts({ pane, scan }: ReadoutProps): ReactNode {
  const status = useStatus(pane);
  const { shownSlice, window, huUnderPointer: hu, loadedPercent, projection, comparison } = status;
  const { plane } = pane.place;
  if (shownSlice === null) return null;
  const absent =
    plane === 'axial'
      ? 'Slab lacks slices'
      : loadedPercent < 100
        ? 'Blue: not yet loaded'
        : 'Blue: missing slices';
  return (
    <div className={PANE_TEXT}>
      <div className="absolute bottom-0 left-0 grid">
        {loadedPercent < 100 && <span data-readout="loading">Loaded {loadedPercent}%</span>}
        {!status.isComplete && <span className="text-warn">{absent}</span>}
        {status.isCoarse && <span className="text-warn">Coarse: reduced resolution</span>}
        <span data-readout="slice">
          Slice {sliceNumber(scan.grid, plane, shownSlice)} / {sliceCount(scan.grid, plane)}
        </span>
        <span data-readout="thickness" className={clsx(projection && 'text-warn font-semibold')}>
          {thicknessText(scan, plane, status)}
        </span>
      </div>
      <div className="absolute right-0 bottom-0 grid text-right">
        {hu !== null && <span data-readout="hu">{huText(hu)}</span>}
        {window && (
          <span data-readout="window">
            W {Math.round(window.widthHu)} L {comparison === 'subtraction' ? 0 : Math.round(window.levelHu)}
          </span>
        )}
      </div>
      {(comparison === 'baseline' || comparison === 'followup') && (
        <span data-readout="flicker" className="absolute top-5 left-0 text-sm font-semibold">
          {comparison === 'baseline' ? 'Baseline, warped' : 'Follow-up'}
        </span>
      )}
      {status.beyond && (
        <p className="text-warn absolute inset-x-0 top-16 mx-auto w-fit rounded bg-black/80 px-2 py-1">
          This scan ends here: the other slice is beyond it
        </p>
      )}
    </div>
  );
}

/** For the mouse only: the arrow keys already scroll. The first slice is at the top. */
export function SliceBar({
  pane,
  scan,
  onSlice,
}: ReadoutProps & { onSlice(slice: number): void }): ReactNode {
  const { slice } = useStatus(pane);
  const { plane } = pane.place;
  return (
    <div className="absolute inset-y-0 right-0 w-3">
      <input
        type="range"
        tabIndex={-1}
        aria-label="Slice"
        aria-valuetext={`Slice ${sliceNumber(scan.grid, plane, slice)}`}
        dir={plane === 'axial' ? 'rtl' : 'ltr'}
        max={sliceCount(scan.grid, plane) - 1}
        value={slice}
        onChange={({ target }) => onSlice(target.valueAsNumber)}
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
        className="[&::-moz-range-thumb]:bg-edge [&::-webkit-slider-thumb]:bg-edge block size-full cursor-pointer appearance-none bg-white/5 [writing-mode:vertical-lr] [&::-webkit-slider-thumb]:h-6 [&::-webkit-slider-thumb]:w-2 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full"
      />
    </div>
  );
}

import clsx from 'clsx';
import type { CaseImages } from './case-images';
import { Slider } from 'radix-ui';
import type { ReactNode } from 'react';
import type { ReadScan } from '@/lib/contracts/reading';
import { isPadding, TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { PairViewer, ViewerState } from '@/lib/viewer/pair-viewer';
import { Button } from '../ui/button';
import { count } from '../ui/wording';

interface PaneProps {
  assignment: CaseImages;
  timepoint: Timepoint;
  scan: ReadScan;
  viewer: PairViewer | null;
  state: ViewerState | null;
}
type LiveProps = PaneProps & { viewer: PairViewer; state: ViewerState };

const millimetres = (value: number): string => `${Number(value.toFixed(2))} mm`;
/** Radiologists count from the head; the grid counts from the feet. */
const sliceNumber = (scan: ReadScan, k: number): number => scan.grid.size[2] - k;

const EDGES = {
  left: 'top-1/2 left-0 -translate-y-1/2',
  right: 'top-1/2 right-0 -translate-y-1/2',
  top: 'top-0 left-1/2 -translate-x-1/2',
  bottom: 'bottom-0 left-1/2 -translate-x-1/2',
};

function Cover({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="text-quiet absolute inset-0 grid content-center justify-items-center gap-3 bg-black p-8 text-center">
      {children}
    </div>
  );
}

/** Whatever stands in for a slice that cannot be shown. The slice beside it never does. */
function Absence({ timepoint, scan, viewer, state }: LiveProps): ReactNode {
  const { shownSlice, failed } = state.panes[timepoint];
  if (failed) {
    return (
      <Cover>
        <p role="alert">Slice {sliceNumber(scan, state.view.panes[timepoint].slice)} could not be loaded.</p>
        <Button onClick={() => viewer.draw()}>Try again</Button>
      </Cover>
    );
  }
  if (shownSlice === null) return <Cover>Loading the scan…</Cover>;
  return (
    scan.facts.missingSlices.includes(shownSlice) && (
      <Cover>This slice was missing from the source files.</Cover>
    )
  );
}

function Readouts({ timepoint, scan, state }: LiveProps): ReactNode {
  const { shownSlice, letters, huUnderPointer: hu, loadedFraction } = state.panes[timepoint];
  const { window, panes } = state.view;
  if (shownSlice === null || state.panes[timepoint].failed) return null;
  return (
    <>
      {letters &&
        (Object.keys(EDGES) as (keyof typeof EDGES)[]).map((edge) => (
          <span
            key={edge}
            data-edge={edge}
            className={clsx('absolute text-sm font-semibold text-amber-200', EDGES[edge])}
          >
            {letters[edge]}
          </span>
        ))}
      <div className="absolute bottom-0 left-0 grid">
        {loadedFraction < 1 && <span data-readout="loading">Loaded {Math.floor(100 * loadedFraction)}%</span>}
        <span data-readout="slice">
          Slice {sliceNumber(scan, shownSlice)} / {scan.grid.size[2]}
        </span>
        <span>
          {scan.facts.spacingUnknown
            ? 'Voxel size unknown'
            : `${millimetres(scan.facts.sliceThicknessMm ?? scan.grid.spacingMm[2])} thick`}
        </span>
      </div>
      <div className="absolute right-0 bottom-0 grid text-right">
        {hu !== null && <span data-readout="hu">{isPadding(hu) ? 'Outside the scan' : `${hu} HU`}</span>}
        {window && (
          <span data-readout="window">
            W {Math.round(window.widthHu)} L {Math.round(window.levelHu)}
          </span>
        )}
      </div>
      {panes[timepoint].beyond && (
        <p className="text-warn absolute inset-x-0 top-12 mx-auto w-fit rounded bg-black/80 px-2 py-1">
          This scan ends here: the other slice is beyond it
        </p>
      )}
    </>
  );
}

function Identity({ assignment, timepoint, scan: { facts }, state }: PaneProps): ReactNode {
  const { intervalDays, synthetic } = assignment;
  const later = intervalDays === null ? 'interval unknown' : `${count(intervalDays, 'day')} later`;
  const cautions = [
    synthetic && 'Synthetic',
    facts.orientationUnknown && 'Sides unknown',
    facts.resampled && 'Resampled',
    facts.lossy && 'Lossy source',
    state?.heatVisible && 'DeltaMed overlay',
  ];
  return (
    <>
      <div className="absolute top-0 left-0 grid max-w-[46%]">
        <span className="text-sm font-semibold text-white">{TIMEPOINT_LABELS[timepoint]}</span>
        <span title={synthetic ? undefined : 'Dates are shifted. The interval is true.'}>
          {[facts.date ?? 'No date', timepoint === 'followup' && later].filter(Boolean).join(' · ')}
        </span>
      </div>
      <div className="absolute top-0 right-0 grid max-w-[44%] text-right *:truncate">
        <span>{[facts.description, facts.kernel].filter(Boolean).join(' · ')}</span>
        <span className="text-warn">{cautions.filter(Boolean).join(' · ')}</span>
      </div>
    </>
  );
}

function SliceBar({ timepoint, scan, viewer, state }: LiveProps): ReactNode {
  const { slice } = state.view.panes[timepoint];
  return (
    <Slider.Root
      orientation="vertical"
      max={Math.max(1, scan.grid.size[2] - 1)}
      value={[slice]}
      onValueChange={([k]) => viewer.toSlice(timepoint, k)}
      className="absolute inset-y-1 right-0 flex w-4 touch-none flex-col items-center select-none"
    >
      <Slider.Track className="bg-line/70 w-0.5 grow rounded-full" />
      <Slider.Thumb
        aria-label={`${TIMEPOINT_LABELS[timepoint]} slice`}
        aria-valuetext={`Slice ${sliceNumber(scan, slice)}`}
        className="bg-edge hover:bg-accent block h-6 w-2 rounded-full"
      />
    </Slider.Root>
  );
}

/** Keys that rate must not stay live while the reader is looking at the images. Typing is left alone. */
function releaseForm(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[role=radiogroup], [role=tablist]')) focused.blur();
}

export function ScanPane(props: PaneProps): ReactNode {
  const { timepoint, viewer, state } = props;
  const live = viewer && state && { ...props, viewer, state };
  return (
    <section
      aria-label={`${TIMEPOINT_LABELS[timepoint]} scan`}
      className="relative min-h-0 min-w-0 overflow-hidden bg-black select-none"
    >
      <div
        data-viewport={timepoint}
        className="absolute inset-0"
        onPointerEnter={releaseForm}
        onWheel={releaseForm}
        onPointerDown={() => (document.activeElement as HTMLElement | null)?.blur()}
      />
      <canvas
        data-overlay={timepoint}
        width={0}
        height={0}
        className="pointer-events-none absolute inset-0 size-full"
      />
      {live ? <Absence {...live} /> : <Cover>Loading the scan…</Cover>}
      <div className="pointer-events-none absolute inset-2 right-5 text-xs tabular-nums [text-shadow:0_0_3px_#000,0_0_3px_#000]">
        <Identity {...props} />
        {live && <Readouts {...live} />}
      </div>
      {live && <SliceBar {...live} />}
    </section>
  );
}

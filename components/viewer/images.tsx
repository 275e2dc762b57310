import { Suspense, useState, type ReactNode } from 'react';
import type { CaseImages } from '@/lib/contracts/case-images';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { panesOf } from '@/lib/domain/viewing/display';
import { sidesOf } from '@/lib/viewer/shown-scans';
import type { Viewer } from '@/lib/viewer/viewer';
import { lazyPart } from '../ui/lazy-part';
import { ErrorNotice } from '../ui/notice';
import { Cautions } from './cautions';
import { ScanPane } from './scan-pane';
import { SourceReports } from './source-reports';
import { useKeys } from './use-keys';
import { useControls } from './use-viewer';
import { viewerKeys } from './viewer-keys';

const Toolbar = lazyPart('toolbar', async () => (await import('./toolbar')).Toolbar);
const LesionBar = lazyPart('lesion bar', async () => (await import('./lesion-bar')).LesionBar);
const MaskBar = lazyPart('mask bar', async () => (await import('../masks/mask-bar')).MaskBar);

const BAR = 'border-line bg-panel flex shrink-0 items-center px-1.5';

interface ImagesProps {
  images: CaseImages;
  viewer: Viewer;
  /** Whether lesions are measured or shown here. The bar's room is kept from the start, so that the panes never jump. */
  hasLesions: boolean;
}

function Panes({ images, viewer, hasLesions }: ImagesProps): ReactNode {
  const controls = useControls(viewer);
  const { display, preferences, scans, isShowing, maskKind } = controls;
  const places = panesOf(display, sidesOf(scans), preferences.baselineSide);
  const hasReports = TIMEPOINTS.some((timepoint) => images.sourceReports[timepoint]);
  // Two rows of panes need the reports' room, whatever the reader otherwise prefers.
  const [openUnderRows, setOpenUnderRows] = useState(false);
  const hasRows = places.length > 3;
  const reportsOpen = hasRows ? openUnderRows : preferences.reportsOpen;
  const toggleReports = (): void =>
    hasRows ? setOpenUnderRows(!reportsOpen) : viewer.setPreferences({ reportsOpen: !reportsOpen });
  useKeys({ ...viewerKeys(viewer), ...(hasReports && { r: toggleReports }) });
  return (
    <div className="flex h-full min-h-0 min-w-0 flex-col">
      <div className={`${BAR} h-9 overflow-x-auto border-b [scrollbar-width:thin]`}>
        <Suspense>
          {isShowing && (
            <Toolbar
              {...{ images, viewer, controls }}
              reports={hasReports ? { open: reportsOpen, toggle: toggleReports } : null}
            />
          )}
        </Suspense>
      </div>
      <ErrorNotice error={controls.error} />
      <div
        className="bg-line relative grid min-h-0 flex-1 auto-rows-fr gap-px"
        style={{ gridTemplateColumns: `repeat(${Math.min(3, places.length)}, minmax(0, 1fr))` }}
      >
        {places.map((place) => (
          <ScanPane
            key={`${place.side} ${place.plane}`}
            {...{ images, viewer, controls, place }}
            isOutlined={places.length > 1 && place.side === display.side && place.plane === display.plane}
          />
        ))}
        <p
          aria-live="polite"
          data-notice
          className="border-line bg-raised pointer-events-none absolute inset-x-0 bottom-12 mx-auto w-fit max-w-[80%] rounded-md border px-3 py-1 text-xs empty:opacity-0"
        >
          {controls.isSegmenting ? 'Outlining the nodule…' : controls.notice}
        </p>
      </div>
      {images.masks && maskKind && (
        <div className={`${BAR} h-9 border-t`}>
          <Suspense>
            {isShowing && (
              <MaskBar key={maskKind} address={images.masks} kind={maskKind} {...{ viewer, controls }} />
            )}
          </Suspense>
        </div>
      )}
      {hasLesions && (
        <div className={`${BAR} h-10 border-t`}>
          <Suspense>{isShowing && <LesionBar {...{ images, viewer, controls }} />}</Suspense>
        </div>
      )}
      <Cautions images={images} controls={controls} />
      {hasReports && reportsOpen && <SourceReports images={images} baselineSide={preferences.baselineSide} />}
    </div>
  );
}

/** The panes with their toolbars and reports; for a case without a scan, the reports alone. */
export function Images({
  viewer,
  ...props
}: Omit<ImagesProps, 'viewer'> & { viewer: Viewer | null }): ReactNode {
  return viewer ? <Panes viewer={viewer} {...props} /> : <SourceReports images={props.images} fill />;
}

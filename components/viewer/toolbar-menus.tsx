import { CalendarRange, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseImages, ReadScan } from '@/lib/contracts/case-images';
import { TIMEPOINT_LABELS, TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { COMPARISON_LABELS, COMPARISONS } from '@/lib/domain/viewing/comparison';
import { LAYOUTS, SLAB_RANGE_MM, type Layout, type Preferences } from '@/lib/domain/viewing/display';
import { PROJECTION_LABELS, PROJECTIONS } from '@/lib/domain/viewing/section';
import { WINDOW_PRESETS, type Window } from '@/lib/domain/viewing/windows';
import type { Controls } from '@/lib/viewer/controls';
import { otherIdOf } from '@/lib/viewer/shown-scans';
import type { Viewer } from '@/lib/viewer/viewer';
import { count } from '../ui/wording';
import { Menu, Options } from './bar-controls';
import { millimetres } from './scan-names';

export interface BarProps {
  images: CaseImages;
  viewer: Viewer;
  controls: Controls;
}

export const LAYOUT_LABELS: Record<Layout, string> = {
  pair: 'Side by side',
  planes: 'Three planes',
  single: 'One scan',
};

const isSameWindow = (a: Window | null, b: Window | null): boolean =>
  a?.widthHu === b?.widthHu && a?.levelHu === b?.levelHu;

export function WindowMenu({ viewer }: BarProps): ReactNode {
  return (
    <Menu name="Window presets" hint="1 to 5" text="Window">
      <Options<Window>
        options={WINDOW_PRESETS.map((preset, place) => ({
          value: preset,
          label: `${preset.name} ${preset.widthHu}/${preset.levelHu}`,
          hint: String(place + 1),
        }))}
        isChosen={(preset) => isSameWindow(preset, viewer.view.sides[viewer.spaceAt()].window)}
        onChoose={(preset) => viewer.setWindow(preset)}
      />
    </Menu>
  );
}

export function SlabMenu({ viewer, controls: { display, preferences } }: BarProps): ReactNode {
  const { projection } = display;
  return (
    <>
      <Menu
        name="Slab"
        hint="I"
        text={projection ? PROJECTION_LABELS[projection] : 'Slab'}
        pressed={projection !== null}
      >
        <Options
          options={[null, ...PROJECTIONS].map((value) => ({
            value,
            label: value ? PROJECTION_LABELS[value] : 'Thin slices',
          }))}
          isChosen={(value) => value === projection}
          onChoose={(value) => viewer.setDisplay({ projection: value })}
        />
      </Menu>
      {projection && (
        <label
          title="Slab thickness (T, Shift+T)"
          className="text-quiet flex shrink-0 items-center gap-1 px-1 text-xs tabular-nums"
        >
          <input
            type="range"
            aria-label="Slab thickness"
            min={SLAB_RANGE_MM[0]}
            max={SLAB_RANGE_MM[1]}
            value={preferences.slabMm}
            className="accent-accent w-16"
            onChange={({ target }) => viewer.setPreferences({ slabMm: target.valueAsNumber })}
            onPointerUp={({ currentTarget }) => currentTarget.blur()}
          />
          {preferences.slabMm} mm
        </label>
      )}
    </>
  );
}

export function CompareMenu({ viewer, controls: { display, canCompare } }: BarProps): ReactNode {
  const comparison = canCompare ? display.comparison : null;
  return (
    <Menu
      name="Compare"
      hint={canCompare ? 'D' : 'needs two registered scans'}
      text={comparison ? COMPARISON_LABELS[comparison] : 'Compare'}
      pressed={comparison !== null}
      disabled={!canCompare}
    >
      <Options
        options={[null, ...COMPARISONS].map((value) => ({
          value,
          label: value ? COMPARISON_LABELS[value] : 'Originals',
        }))}
        isChosen={(value) => value === comparison}
        onChoose={(value) => viewer.setDisplay({ comparison: value })}
      />
    </Menu>
  );
}

function scanText({ facts, grid }: ReadScan): string {
  const thickness = !facts.spacingUnknown && millimetres(facts.sliceThicknessMm ?? grid.spacingMm[2]);
  return [facts.date ?? 'No date', facts.description, facts.kernel, thickness, count(grid.size[2], 'slice')]
    .filter(Boolean)
    .join(' · ');
}

export function ScanMenu({ images, viewer, controls }: BarProps): ReactNode {
  const { scans, otherScans } = images;
  if (otherScans.length === 0) return null;
  const isPair = scans.baseline && scans.followup;
  const isChanged = TIMEPOINTS.some((side) => otherIdOf(controls.scans[side]));
  return (
    <Menu name="Series and dates" hint="the patient’s other scans" Icon={CalendarRange} pressed={isChanged}>
      {TIMEPOINTS.map((side) => {
        const own = scans[side];
        return (
          <Options<string | undefined>
            key={side}
            title={isPair ? `${TIMEPOINT_LABELS[side]} side` : own ? 'Scan' : 'Beside it'}
            options={[
              {
                value: undefined,
                ...(own ? { label: scanText(own), hint: 'this case' } : { label: 'Nothing' }),
              },
              ...otherScans.map((scan) => ({ value: scan.id, label: scanText(scan) })),
            ]}
            isChosen={(id) => id === otherIdOf(controls.scans[side])}
            onChoose={(id) => viewer.chooseScan(side, id)}
          />
        );
      })}
    </Menu>
  );
}

export function PreferencesMenu({ viewer, controls: { preferences } }: BarProps): ReactNode {
  const choice = <Key extends keyof Preferences>(
    key: Key,
    title: string,
    options: [Preferences[Key], string][],
  ): ReactNode => (
    <Options
      title={title}
      options={options.map(([value, label]) => ({ value, label }))}
      isChosen={(value) => JSON.stringify(value) === JSON.stringify(preferences[key])}
      onChoose={(value) => viewer.setPreferences({ [key]: value })}
    />
  );
  return (
    <Menu name="Preferences" hint="kept with your account" Icon={Settings2}>
      {choice('baselineSide', 'The baseline hangs', [
        ['left', 'On the left, or on top'],
        ['right', 'On the right, or below'],
      ])}
      {choice('wheelDown', 'Turning the wheel down goes', [
        ['feet', 'Toward the feet'],
        ['head', 'Toward the head'],
      ])}
      {choice(
        'openingLayout',
        'A case opens as',
        LAYOUTS.map((layout) => [layout, LAYOUT_LABELS[layout]]),
      )}
      {choice('openingWindow', 'A case opens in the window', [
        [null, 'Lung or soft tissue, by its content'],
        ...WINDOW_PRESETS.map(({ name, widthHu, levelHu }): [Window, string] => [{ widthHu, levelHu }, name]),
      ])}
      {choice('characterKeys', 'Letters and digits', [
        [true, 'Act as keys'],
        [false, 'Do nothing, as when dictating'],
      ])}
    </Menu>
  );
}

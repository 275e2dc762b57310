import {
  ArrowLeftRight,
  Columns2,
  Contrast,
  Crosshair,
  Eye,
  EyeOff,
  FileText,
  Grid3x2,
  Link2,
  Move,
  RotateCcw,
  Square,
  Unlink,
  ZoomIn,
  type LucideIcon,
} from 'lucide-react';
import { Toolbar as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { LAYOUTS, type Layout } from '@/lib/domain/viewing/display';
import { PLANE_LABELS, PLANES } from '@/lib/domain/viewing/plane';
import { sidesOf } from '@/lib/viewer/shown-scans';
import { Action, Divider, Menu, Options } from './bar-controls';
import { MaskMenu } from './mask-menu';
import { OtherViewer } from './other-viewer';
import {
  CompareMenu,
  LAYOUT_LABELS,
  PreferencesMenu,
  ScanMenu,
  SlabMenu,
  WindowMenu,
  type BarProps,
} from './toolbar-menus';
import { chooseLayout, swapSides, toggleLinkOf, TOOL_KEYS } from './viewer-keys';

const TOOLS: [keyof typeof TOOL_KEYS, string, LucideIcon][] = [
  ['window', 'Window and level', Contrast],
  ['pan', 'Pan', Move],
  ['zoom', 'Zoom', ZoomIn],
  ['crosshair', 'Crosshair', Crosshair],
];
const LAYOUT_ICONS: Record<Layout, LucideIcon> = { pair: Columns2, planes: Grid3x2, single: Square };

function LinkButton({ viewer, controls: { linked, nudgeMm } }: BarProps): ReactNode {
  const name = linked ? 'Linked' : 'Unlinked';
  return (
    <Action
      name={name}
      hint="L; Alt+↑ and Alt+↓ nudge"
      Icon={linked ? Link2 : Unlink}
      text={linked && nudgeMm > 0 ? `Nudged ${Math.ceil(nudgeMm)} mm` : name}
      pressed={linked}
      onClick={() => toggleLinkOf(viewer)}
    />
  );
}

export function Toolbar({
  reports,
  ...bar
}: BarProps & { reports: { open: boolean; toggle(): void } | null }): ReactNode {
  const { viewer, controls } = bar;
  const { display } = controls;
  const isPair = sidesOf(controls.scans).length === 2;
  return (
    <Radix.Root aria-label="Image tools" className="flex flex-1 items-center gap-px">
      {TOOLS.map(([tool, name, Icon]) => (
        <Action
          key={tool}
          {...{ name, Icon }}
          hint={TOOL_KEYS[tool].toUpperCase()}
          pressed={display.tool === tool}
          onClick={() => viewer.setDisplay({ tool })}
        />
      ))}
      <Divider />
      {LAYOUTS.filter((layout) => isPair || layout !== 'pair').map((layout) => (
        <Action
          key={layout}
          name={LAYOUT_LABELS[layout]}
          hint="G"
          Icon={LAYOUT_ICONS[layout]}
          pressed={display.layout === layout || (!isPair && layout === 'single' && display.layout === 'pair')}
          onClick={() => chooseLayout(viewer, layout)}
        />
      ))}
      <Divider />
      <WindowMenu {...bar} />
      {display.layout !== 'planes' && (
        <Menu name="Plane" hint="C" text={PLANE_LABELS[display.plane]}>
          <Options
            options={PLANES.map((value) => ({ value, label: PLANE_LABELS[value] }))}
            isChosen={(plane) => plane === display.plane}
            onChoose={(plane) => viewer.setDisplay({ plane })}
          />
        </Menu>
      )}
      <SlabMenu {...bar} />
      {isPair && <CompareMenu {...bar} />}
      <Divider />
      {isPair && <LinkButton {...bar} />}
      {isPair && (
        <Action name="Swap sides" hint="S" Icon={ArrowLeftRight} onClick={() => swapSides(viewer)} />
      )}
      <Action name="Reset" hint="Space" Icon={RotateCcw} onClick={() => viewer.reset()} />
      <Action
        name={display.overlays ? 'Hide overlays' : 'Show overlays'}
        hint="H"
        Icon={display.overlays ? Eye : EyeOff}
        onClick={() => viewer.setDisplay({ overlays: !display.overlays })}
      />
      {bar.images.masks && <MaskMenu viewer={viewer} address={bar.images.masks} kind={controls.maskKind} />}
      <span className="flex-1" />
      <ScanMenu {...bar} />
      {reports && (
        <Action
          name="Source reports"
          hint="R"
          Icon={FileText}
          pressed={reports.open}
          onClick={reports.toggle}
        />
      )}
      <PreferencesMenu {...bar} />
      <OtherViewer images={bar.images} />
    </Radix.Root>
  );
}

import {
  Contrast,
  Eraser,
  Flame,
  Link2,
  Move,
  RotateCcw,
  Ruler,
  Unlink,
  ZoomIn,
  type LucideIcon,
} from 'lucide-react';
import { Toolbar as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { WINDOW_PRESETS } from '@/lib/domain/viewing/windows';
import type { PairViewer, Tool, ViewerState } from '@/lib/viewer/pair-viewer';
import { buttonClass } from '../ui/button';

const TOOLS: { tool: Tool; name: string; key: string; Icon: LucideIcon }[] = [
  { tool: 'window', name: 'Window', key: 'W', Icon: Contrast },
  { tool: 'pan', name: 'Pan', key: 'P', Icon: Move },
  { tool: 'zoom', name: 'Zoom', key: 'Z', Icon: ZoomIn },
  { tool: 'length', name: 'Length', key: 'M', Icon: Ruler },
];

function Action(props: {
  name: string;
  hint: string;
  Icon?: LucideIcon;
  iconOnly?: boolean;
  pressed?: boolean;
  onClick(): void;
}): ReactNode {
  const { name, hint, Icon, iconOnly, pressed, onClick } = props;
  return (
    <Radix.Button
      title={`${name} (${hint})`}
      aria-label={name}
      aria-pressed={pressed}
      className={buttonClass('quiet', true)}
      // The keyboard stays with the images.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {Icon && <Icon aria-hidden />}
      {!iconOnly && name}
    </Radix.Button>
  );
}

export function Toolbar({ viewer, state }: { viewer: PairViewer; state: ViewerState }): ReactNode {
  const { window, linked } = state.view;
  const separator = <Radix.Separator className="bg-line mx-1.5 h-4 w-px" />;
  return (
    <Radix.Root aria-label="Image tools" className="flex items-center gap-0.5">
      {TOOLS.map(({ tool, name, key, Icon }) => (
        <Action
          key={tool}
          name={name}
          hint={key}
          Icon={Icon}
          pressed={state.tool === tool}
          onClick={() => viewer.setTool(tool)}
        />
      ))}
      <Action
        name="Delete length"
        hint="Delete"
        Icon={Eraser}
        iconOnly
        onClick={() => viewer.deleteLength()}
      />
      {separator}
      {WINDOW_PRESETS.map((preset, place) => (
        <Action
          key={preset.name}
          name={preset.name}
          hint={String(place + 1)}
          pressed={window?.widthHu === preset.widthHu && window.levelHu === preset.levelHu}
          onClick={() => viewer.setWindow(preset)}
        />
      ))}
      {separator}
      <Action
        name={linked ? 'Linked' : 'Unlinked'}
        hint="L"
        Icon={linked ? Link2 : Unlink}
        pressed={linked}
        onClick={() => viewer.toggleLink()}
      />
      <Action name="Reset" hint="Space" Icon={RotateCcw} onClick={() => viewer.reset()} />
      {state.heatVisible !== null && (
        <Action
          name="Heat map"
          hint="H"
          Icon={Flame}
          pressed={state.heatVisible}
          onClick={() => viewer.toggleHeat()}
        />
      )}
    </Radix.Root>
  );
}

import { Brush, Eraser, Redo2, Undo2 } from 'lucide-react';
import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { appearanceOf } from '@/lib/domain/masks/appearance';
import { canonicalName, LESION_LABEL_NAMES, spokenName } from '@/lib/domain/masks/names';
import { isPainting, type PaintingTool, type Tool } from '@/lib/domain/viewing/display';
import type { MaskLayer } from '@/lib/viewer/masks/mask-layer';
import type { Viewer } from '@/lib/viewer/viewer';
import { Action, Divider, Menu, Options } from '../viewer/bar-controls';
import { useKeys } from '../viewer/use-keys';
import { Swatch } from './swatch';

const DIAMETERS_MM = [1, 2, 4, 6, 10, 15, 25];

const isLesion = (name: string): boolean => appearanceOf(name).group === 'lesions';

/** The brush, the eraser, and what they change. */
export function CorrectingTools({
  viewer,
  layer,
  tool,
  scanCount,
}: {
  /** How many of the case's scans have masks. */
  scanCount: number;
  viewer: Viewer;
  layer: MaskLayer;
  tool: Tool;
}): ReactNode {
  const { corrections, settings } = layer;
  const { sets, done, undone } = useSyncExternalStore(corrections.subscribe, corrections.get);
  const { label, diameterMm } = useSyncExternalStore(settings.subscribe, settings.get);
  const structures = Object.values(sets).flatMap((masks) => masks.structures);
  const names = [...new Set(structures.map(({ name }) => name))];

  // The brush may be taken before the masks have loaded.
  const firstLesion = structures.find(({ name, runs }) => isLesion(name) && runs.length > 0)?.name;
  useEffect(() => {
    if (isPainting(tool) && !label && firstLesion) layer.change({ label: firstLesion });
  }, [layer, tool, label, firstLesion]);

  const take = (next: PaintingTool): void => viewer.setDisplay({ tool: next === tool ? 'window' : next });
  const resize = (step: number) => (): void =>
    layer.change({ diameterMm: DIAMETERS_MM[DIAMETERS_MM.indexOf(diameterMm) + step] ?? diameterMm });
  useKeys({ y: ({ shiftKey }) => take(shiftKey ? 'eraser' : 'brush') });
  useKeys(
    isPainting(tool)
      ? {
          'Mod+z': ({ shiftKey }) => corrections.step(shiftKey ? 'redo' : 'undo'),
          'Mod+y': () => corrections.step('redo'),
          '[': resize(-1),
          ']': resize(1),
          Escape: () => viewer.setDisplay({ tool: 'window' }),
        }
      : {},
    true,
  );

  // Or the menu's structures would move under the pointer as the masks arrive.
  if (Object.keys(sets).length < scanCount) return null;

  const choosing = (title: string, offered: string[]): ReactNode =>
    offered.length > 0 && (
      <Options
        title={title}
        options={offered.map((value) => ({ value, label: spokenName(value) }))}
        isChosen={(name) => name === label}
        onChoose={(name) => layer.change({ label: name })}
      />
    );
  const declared = new Set(names.map(canonicalName));
  return (
    <>
      <Divider />
      <Action name="Brush" hint="Y" Icon={Brush} pressed={tool === 'brush'} onClick={() => take('brush')} />
      <Action
        name="Eraser"
        hint="Shift+Y"
        Icon={Eraser}
        pressed={tool === 'eraser'}
        onClick={() => take('eraser')}
      />
      {isPainting(tool) && (
        <>
          <span className="flex pl-1.5">{label && <Swatch colour={appearanceOf(label).colour} />}</span>
          <Menu
            name="Structure"
            hint="what the brush and eraser change"
            text={label ? spokenName(label) : 'Choose a structure'}
          >
            {choosing('Lesions', names.filter(isLesion))}
            {choosing(
              'A new lesion label',
              LESION_LABEL_NAMES.filter((name) => !declared.has(name)),
            )}
            {choosing(
              'Other structures',
              names.filter((name) => !isLesion(name)),
            )}
          </Menu>
          <Menu name="Brush size" hint="[ and ]" text={`${diameterMm} mm`}>
            <Options
              options={DIAMETERS_MM.map((value) => ({ value, label: `${value} mm` }))}
              isChosen={(mm) => mm === diameterMm}
              onChoose={(mm) => layer.change({ diameterMm: mm })}
            />
          </Menu>
        </>
      )}
      {(isPainting(tool) || done.length + undone.length > 0) && (
        <>
          <Action
            name="Undo stroke"
            hint="Ctrl+Z, with the brush in hand"
            Icon={Undo2}
            disabled={done.length === 0}
            onClick={() => corrections.step('undo')}
          />
          <Action
            name="Redo stroke"
            hint="Ctrl+Shift+Z"
            Icon={Redo2}
            disabled={undone.length === 0}
            onClick={() => corrections.step('redo')}
          />
        </>
      )}
    </>
  );
}

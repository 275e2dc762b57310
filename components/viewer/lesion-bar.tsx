import { Box, Circle, List, MapPin, Plus, Redo2, Ruler, Trash2, Undo2, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Toolbar } from 'radix-ui';
import { useContext, type ReactNode } from 'react';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { describeEvidence } from '@/lib/domain/measurement/describe';
import type { MeasuringTool } from '@/lib/domain/measurement/evidence';
import { suggestRecist } from '@/lib/domain/measurement/recist';
import { isMeasuring } from '@/lib/domain/viewing/display';
import type { ShownEvidence } from '@/lib/viewer/measuring';
import { sidesOf } from '@/lib/viewer/shown-scans';
import { Action, Divider, Menu } from './bar-controls';
import { EvidenceSummary } from './evidence-summary';
import { LesionsContext, type Lesions } from './lesions-context';
import { MENU_ITEM_CLASS } from './menu-classes';
import type { BarProps } from './toolbar-menus';
import { useKeys } from './use-keys';
import { after, TOOL_KEYS } from './viewer-keys';

const TOOLS: [MeasuringTool, string, LucideIcon, string][] = [
  ['length', 'Length', Ruler, 'Drag from edge to edge.'],
  ['axes', 'Long and short axis', Plus, 'Drag the long axis, then the short one across it.'],
  ['ellipse', 'HU ellipse', Circle, 'Drag from corner to corner.'],
  ['volume', 'Nodule volume', Box, 'Click the middle of a nodule.'],
  ['point', 'Pin', MapPin, 'Click the spot.'],
];

function Tools({ viewer, controls, lesions }: BarProps & { lesions: Lesions }): ReactNode {
  const { undo, redo } = lesions;
  useKeys({
    'Mod+z': ({ shiftKey }) => (shiftKey ? redo : undo)?.(),
    'Mod+y': () => redo?.(),
    ...(isMeasuring(controls.display.tool) && { Escape: () => viewer.setDisplay({ tool: 'window' }) }),
  });
  return (
    <>
      {TOOLS.map(([tool, name, Icon]) => (
        <Action
          key={tool}
          {...{ name, Icon }}
          hint={TOOL_KEYS[tool].toUpperCase()}
          pressed={controls.display.tool === tool}
          onClick={() => viewer.setDisplay({ tool: controls.display.tool === tool ? 'window' : tool })}
        />
      ))}
      <Divider />
      <Action name="Undo" hint="Ctrl+Z" Icon={Undo2} disabled={!undo} onClick={() => undo?.()} />
      <Action name="Redo" hint="Ctrl+Shift+Z" Icon={Redo2} disabled={!redo} onClick={() => redo?.()} />
      <Divider />
    </>
  );
}

function SelectedActions(props: BarProps & { lesions: Lesions; selected: ShownEvidence }): ReactNode {
  const { viewer, controls, lesions } = props;
  const { evidence } = props.selected;
  const lacking = evidence.source === 'reader' && sidesOf(controls.scans).find((side) => !evidence[side]);
  const remove = (): void => {
    lesions.remove(evidence);
    viewer.say(`Lesion ${evidence.number} was deleted. Ctrl+Z brings it back.`);
  };
  const measure = (): void => viewer.measuring.measureOtherDate(evidence);
  useKeys({ Delete: remove, Backspace: remove, ...(lacking && { u: measure }) });
  const name = lacking && `Measure on ${TIMEPOINT_LABELS[lacking].toLowerCase()}`;
  return (
    <>
      {name && <Action name={name} text={name} hint="U" onClick={measure} />}
      {!lesions.attachedIds.has(evidence.id) && (
        <span
          title="Attach it to an event or an answer. Until then it is kept only in this browser."
          className="text-warn shrink-0 px-1 text-xs"
        >
          Not attached
        </span>
      )}
      <Action name="Delete lesion" hint="Delete" Icon={Trash2} onClick={remove} />
    </>
  );
}

/** The measuring tools, the lesion in hand and the list of all. */
export function LesionBar(bar: BarProps): ReactNode {
  const { images, viewer, controls } = bar;
  const lesions = useContext(LesionsContext);
  const { evidence: shown, selectedId, canMeasure, display } = controls;
  const selected = shown.find(({ evidence }) => evidence.id === selectedId);
  const recist = lesions?.rule === 'recist11' && suggestRecist(lesions.all);
  const advice = TOOLS.find(([tool]) => tool === display.tool)?.[3];
  useKeys({
    n({ shiftKey }) {
      const next = selected ? after(shown, selected, shiftKey ? -1 : 1) : shown.at(0);
      if (next) viewer.showEvidence(next.evidence);
    },
  });
  return (
    <Toolbar.Root aria-label="Measuring" className="flex h-full min-w-0 flex-1 items-center gap-px">
      {canMeasure && lesions && <Tools {...bar} lesions={lesions} />}
      <div className="flex max-h-full min-w-0 flex-1 items-center overflow-hidden text-xs">
        {selected?.label && <span className="shrink-0 px-1.5 font-semibold">{selected.label}</span>}
        {selected ? (
          <EvidenceSummary
            brief
            evidence={selected.evidence}
            intervalDays={images.intervalDays}
            rule={lesions?.rule}
            onShow={(evidence) => viewer.showEvidence(evidence)}
          />
        ) : (
          <p className="text-quiet px-1.5">
            {advice ??
              (shown.length > 0
                ? 'N goes to the next lesion.'
                : canMeasure && 'Measure a lesion, then attach it to an event or an answer.')}
          </p>
        )}
      </div>
      {recist && (
        <span title={`RECIST 1.1: ${recist.reason}`} className="text-quiet max-w-32 shrink-0 px-1 text-xs">
          RECIST suggests <b className="text-ink font-semibold">{recist.response ?? 'nothing'}</b>
        </span>
      )}
      {canMeasure && lesions && selected && <SelectedActions {...bar} {...{ lesions, selected }} />}
      <Menu name="Lesions" hint="N" Icon={List} text={String(shown.length)} disabled={shown.length === 0}>
        {shown.map(({ evidence, label }, place) => (
          <DropdownMenu.Item
            key={place}
            className={MENU_ITEM_CLASS}
            onSelect={() => viewer.showEvidence(evidence)}
          >
            {[label, describeEvidence(evidence)].filter(Boolean).join(' · ')}
            {lesions && !lesions.attachedIds.has(evidence.id) && (
              <span className="text-warn shrink-0">Not attached</span>
            )}
          </DropdownMenu.Item>
        ))}
        {recist && <p className="text-quiet px-2 py-1.5">RECIST 1.1: {recist.reason}.</p>}
      </Menu>
    </Toolbar.Root>
  );
}

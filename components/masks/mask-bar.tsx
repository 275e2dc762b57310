import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { DropdownMenu, Toolbar } from 'radix-ui';
import { useSyncExternalStore, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import type { MaskAddress } from '@/lib/contracts/mask-address';
import { masksApi } from '@/lib/contracts/masks';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { STRUCTURE_GROUP_LABELS, STRUCTURE_GROUPS } from '@/lib/domain/masks/appearance';
import { MASK_KIND_LABELS, type MaskKind } from '@/lib/domain/masks/mask-set';
import type { Controls } from '@/lib/viewer/controls';
import type { MaskLayer } from '@/lib/viewer/masks/mask-layer';
import type { Viewer } from '@/lib/viewer/viewer';
import { Button } from '../ui/button';
import { Menu } from '../viewer/bar-controls';
import { MENU_ITEM_CLASS } from '../viewer/menu-classes';
import { CorrectingTools } from './correcting-tools';
import { useMaskLayer } from './use-mask-layer';

interface MaskBarProps {
  viewer: Viewer;
  controls: Controls;
  address: MaskAddress;
  kind: MaskKind;
}

function Saving({
  viewer,
  address,
  kind,
  layer: { corrections },
}: MaskBarProps & { layer: MaskLayer }): ReactNode {
  const queries = useQueryClient();
  const { unsaved } = useSyncExternalStore(corrections.subscribe, corrections.get);
  const save = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const versions = [];
      for (const { timepoint, draftKey, changes } of unsaved) {
        const { version } = await call(masksApi.correct, { ...address, timepoint, kind, draftKey, changes });
        corrections.markSaved(timepoint, changes);
        const date =
          viewer.scans.baseline && viewer.scans.followup ? TIMEPOINT_LABELS[timepoint].toLowerCase() : kind;
        versions.push(`${date} masks as version ${version}`);
      }
      viewer.say(`Saved the ${versions.join(', and the ')}.`);
    },
    onError: (error) =>
      viewer.say(`Your corrections were not saved, and are kept in this browser. ${error.message}`),
    onSettled: () => void queries.invalidateQueries(),
  });
  if (unsaved.length === 0) return null;
  return (
    <span className="flex shrink-0 items-center gap-1 text-xs">
      <span className={save.isError ? 'text-bad px-1' : 'text-warn px-1'}>Not saved</span>
      <Button small tone="quiet" disabled={save.isPending} onClick={() => corrections.discard()}>
        Discard
      </Button>
      <Button small tone="primary" disabled={save.isPending} onClick={() => save.mutate()}>
        {save.isPending ? 'Measuring…' : 'Save as a new version'}
      </Button>
    </span>
  );
}

/** Under the panes while masks are on show. */
export function MaskBar(props: MaskBarProps): ReactNode {
  const { viewer, controls, address, kind } = props;
  const { layer, sets, canCorrect, isLoading, error } = useMaskLayer(viewer, address, kind);
  const { hidden, pointedAt } = useSyncExternalStore(layer.settings.subscribe, layer.settings.get);
  const lacking = sets.length === 1 && controls.scans.baseline && controls.scans.followup;
  const only = lacking
    ? `Only the ${TIMEPOINT_LABELS[sets[0].timepoint].toLowerCase()} has ${kind} masks.`
    : '';
  return (
    <Toolbar.Root aria-label="Mask tools" className="flex h-full min-w-0 flex-1 items-center gap-px">
      <Menu name="Structures on show" hint="H hides all" text={`${MASK_KIND_LABELS[kind]} masks`}>
        {STRUCTURE_GROUPS.toReversed().map((group) => (
          <DropdownMenu.CheckboxItem
            key={group}
            className={MENU_ITEM_CLASS}
            checked={!hidden.includes(group)}
            onSelect={(event) => event.preventDefault()}
            onCheckedChange={(isOn) =>
              layer.change({ hidden: isOn ? hidden.filter((each) => each !== group) : [...hidden, group] })
            }
          >
            <Check aria-hidden className="text-accent invisible size-3.5 shrink-0 in-aria-checked:visible" />
            {STRUCTURE_GROUP_LABELS[group]}
          </DropdownMenu.CheckboxItem>
        ))}
      </Menu>
      {canCorrect && (
        <CorrectingTools viewer={viewer} layer={layer} tool={controls.display.tool} scanCount={sets.length} />
      )}
      <p
        data-pointed-at
        role={error ? 'alert' : undefined}
        className={`min-w-0 flex-1 truncate px-2 text-xs ${error ? 'text-bad' : 'text-quiet'}`}
      >
        {error?.message ?? (isLoading ? 'Loading the masks…' : pointedAt || only)}
      </p>
      <Saving {...props} layer={layer} />
    </Toolbar.Root>
  );
}

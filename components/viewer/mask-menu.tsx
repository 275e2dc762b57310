import { Shapes } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { recall, remember } from '@/lib/client/local-storage';
import type { MaskAddress } from '@/lib/contracts/mask-address';
import { maskKindSchema, masksApi } from '@/lib/contracts/masks';
import { MASK_KIND_LABELS, MASK_KINDS, type MaskKind } from '@/lib/domain/masks/mask-set';
import type { Viewer } from '@/lib/viewer/viewer';
import { Menu, Options } from './bar-controls';
import { useKeys } from './use-keys';
import { after } from './viewer-keys';

const LAST_SHOWN = 'masks.shown';

/** Offers the kinds of mask that this person may see, if any. */
export function MaskMenu({
  viewer,
  address,
  kind,
}: {
  viewer: Viewer;
  address: MaskAddress;
  kind: MaskKind | null;
}): ReactNode {
  const sets = useApi(masksApi.offered, address).data?.sets ?? [];
  const choices = [null, ...MASK_KINDS.filter((each) => sets.some((set) => set.kind === each))];
  // A reader's choice holds from case to case. A PI's does not, since each look at the answers is recorded.
  const isRead = address.opening === 'assignment';
  const last = isRead ? recall(LAST_SHOWN, maskKindSchema.nullable()) : null;
  const resumed = choices.includes(last) ? last : null;
  useEffect(() => {
    if (resumed) viewer.controls.set({ maskKind: resumed });
  }, [viewer, resumed]);
  function choose(maskKind: MaskKind | null): void {
    if (isRead) remember(LAST_SHOWN, maskKind);
    viewer.controls.set({ maskKind });
    if (maskKind) viewer.setDisplay({ overlays: true });
  }
  useKeys(choices.length > 1 ? { j: () => choose(after(choices, kind)) } : {});
  if (choices.length === 1) return null;
  return (
    <Menu name="Masks" hint="J" Icon={Shapes} pressed={kind !== null}>
      <Options
        options={choices.map((value) => ({
          value,
          label: value ? `${MASK_KIND_LABELS[value]} masks` : 'No masks',
        }))}
        isChosen={(value) => value === kind}
        onChoose={choose}
      />
    </Menu>
  );
}

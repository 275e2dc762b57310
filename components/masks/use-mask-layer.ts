import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { fetchOk, useApi } from '@/lib/client/api';
import type { MaskAddress } from '@/lib/contracts/mask-address';
import { requestFor } from '@/lib/contracts/endpoint';
import { masksApi, type OfferedMasks } from '@/lib/contracts/masks';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import { decodeMasks } from '@/lib/formats/masks/mask-file';
import { MaskLayer } from '@/lib/viewer/masks/mask-layer';
import type { Viewer } from '@/lib/viewer/viewer';

function useVoxels(
  layer: MaskLayer,
  address: MaskAddress,
  set: OfferedMasks | undefined,
): { isLoading: boolean; error: Error | null } {
  const { timepoint, kind, version, draftKey } = set ?? {};
  const { url } = requestFor(masksApi.voxels, { ...address, timepoint, kind, version });
  const { data, isLoading, error } = useQuery({
    queryKey: [url, draftKey],
    queryFn: async ({ signal }) =>
      decodeMasks(new Uint8Array(await (await fetchOk(url, { signal })).arrayBuffer())),
    enabled: set !== undefined,
    staleTime: 'static',
    gcTime: 10_000,
  });
  useEffect(() => {
    if (data && timepoint && draftKey) layer.corrections.adopt(timepoint, data, draftKey);
  }, [layer, data, timepoint, draftKey]);
  return { isLoading, error };
}

export interface ShownMasks {
  layer: MaskLayer;
  sets: OfferedMasks[];
  canCorrect: boolean;
  isLoading: boolean;
  error: Error | null;
}

/** Puts the newest masks of a kind on the viewer's panes, for as long as the component is mounted. */
export function useMaskLayer(viewer: Viewer, address: MaskAddress, kind: MaskKind): ShownMasks {
  const [layer] = useState(() => new MaskLayer(viewer));
  useEffect(() => layer.attach(), [layer]);
  const offered = useApi(masksApi.offered, address);
  const sets = offered.data?.sets.filter((set) => set.kind === kind) ?? [];
  const baseline = useVoxels(
    layer,
    address,
    sets.find((set) => set.timepoint === 'baseline'),
  );
  const followup = useVoxels(
    layer,
    address,
    sets.find((set) => set.timepoint === 'followup'),
  );
  return {
    ...{ layer, sets, canCorrect: offered.data?.canCorrect ?? false },
    isLoading: offered.isLoading || baseline.isLoading || followup.isLoading,
    error: offered.error ?? baseline.error ?? followup.error,
  };
}

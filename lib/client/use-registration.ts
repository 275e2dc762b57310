import { useQuery } from '@tanstack/react-query';
import type { CaseImages } from '@/lib/contracts/case-images';
import type { Registration } from '@/lib/domain/registration/registration';
import { decodeRegistration } from '@/lib/formats/registration-file';
import { fetchOk } from './api';

/** Null until the pair has been registered and its file has arrived. */
export function useRegistration({ registration }: Pick<CaseImages, 'registration'>): Registration | null {
  const url = registration?.url ?? '';
  const { data } = useQuery({
    queryKey: [url],
    queryFn: async ({ signal }) =>
      decodeRegistration(new Uint8Array(await (await fetchOk(url, { signal })).arrayBuffer())),
    enabled: registration !== null,
    staleTime: 'static',
    // Long enough for the next case's page to take over what was fetched ahead.
    gcTime: 10_000,
    retry: true,
  });
  return data ?? null;
}

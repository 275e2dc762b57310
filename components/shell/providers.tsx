'use client';

import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { accountsApi } from '@/lib/contracts/accounts';
import { isApiError } from '@/lib/contracts/api-error';
import { startDecoder } from '@/lib/viewer/loading/decoders';

// A reading page starts its decoder and fetches Cornerstone while React is still starting.
if (typeof window !== 'undefined' && /^\/(read|curate)\//.test(location.pathname)) {
  startDecoder();
  // The viewer asks for it again, and reports a failure.
  import('@/lib/viewer/surface').catch(() => {});
}

function newClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({
      onError(error) {
        // Brings up the sign-in form when the session has run out.
        if (isApiError(error) && error.code === 'signedOut')
          void client.invalidateQueries({ queryKey: [accountsApi.session.path] });
      },
    }),
    // A laptop without a network can still reach its own server.
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => !isApiError(error) && failures < 2 },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(newClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}

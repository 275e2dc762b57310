import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import { EARLY_REQUESTS_SCRIPT } from '@/lib/client/early-requests';
import { NONCE_HEADER } from '@/lib/contracts/endpoint';
import './globals.css';

export const metadata: Metadata = { title: 'DeltaRead' };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // Reading it also makes Next render each page anew, and put the nonce on its own scripts.
  const nonce = (await headers()).get(NONCE_HEADER) ?? undefined;
  return (
    <html lang="en">
      <head>
        <script nonce={nonce} dangerouslySetInnerHTML={{ __html: EARLY_REQUESTS_SCRIPT }} />
      </head>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}

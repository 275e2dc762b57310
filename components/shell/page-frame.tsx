import Link from 'next/link';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { useSaveQueue } from '@/lib/client/use-save-queue';
import { accountsApi } from '@/lib/contracts/accounts';
import { useUser } from '../account/signed-in';
import { Button, buttonClass } from '../ui/button';
import { ErrorNotice } from '../ui/notice';
import { Logo } from './logo';
import { SaveStatus } from './save-status';

const ADMINISTRATION = [
  ['/accounts', 'Accounts'],
  ['/models', 'Language models'],
  ['/deltamed', 'DeltaMed'],
  ['/encoders', 'Text encoders'],
];

/** Around every signed-in page except the reading room. */
export function PageFrame({ children }: { children: ReactNode }): ReactNode {
  const user = useUser();
  const queue = useSaveQueue();
  // A full load, so that nothing of this user stays in the page's memory.
  const signOut = useAction(accountsApi.signOut, () => window.location.assign('/'));
  return (
    <>
      <header className="border-line bg-panel flex h-12 items-center gap-4 border-b px-4">
        <Link href="/" className="mr-auto text-base">
          <Logo />
        </Link>
        {queue.status !== 'saved' && <SaveStatus />}
        {user.isAdmin &&
          ADMINISTRATION.map(([href, title]) => (
            <Link key={href} href={href} className={buttonClass('quiet', true)}>
              {title}
            </Link>
          ))}
        {user.kind === 'person' ? (
          <Link
            href="/profile"
            title="Your profile and password"
            className="text-quiet hover:text-ink truncate"
          >
            {user.name}
          </Link>
        ) : (
          <span className="text-quiet truncate">{user.name}</span>
        )}
        <Button small onClick={() => void queue.flush().then(() => signOut.mutate({}))}>
          {user.kind === 'demo' ? 'Change role' : 'Sign out'}
        </Button>
      </header>
      <main className="mx-auto grid max-w-7xl grid-cols-1 gap-6 p-6">
        <ErrorNotice error={signOut.error} />
        {children}
      </main>
    </>
  );
}

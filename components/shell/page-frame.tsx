import Link from 'next/link';
import type { ReactNode } from 'react';
import { useUser } from '../account/signed-in';
import { buttonClass } from '../ui/button';
import { Content, SkipLink } from '../ui/skip-link';
import { Logo } from './logo';
import { SaveStatus } from './save-status';
import { SignOut } from './sign-out';

const ADMINISTRATION = [
  ['/accounts', 'Accounts'],
  ['/models', 'Language models'],
  ['/deltamed', 'DeltaMed'],
  ['/encoders', 'Text encoders'],
  ['/installation', 'Installation'],
];

/** Around every signed-in page except the reading room. */
export function PageFrame({ children }: { children: ReactNode }): ReactNode {
  const user = useUser();
  return (
    <>
      <SkipLink />
      <header className="border-line bg-panel flex min-h-12 flex-wrap items-center gap-x-4 border-b px-4 py-1">
        <Link prefetch={false} href="/" className="mr-auto text-base">
          <Logo />
        </Link>
        <SaveStatus />
        {user.isAdmin &&
          ADMINISTRATION.map(([href, title]) => (
            <Link key={href} prefetch={false} href={href} className={buttonClass('quiet', true)}>
              {title}
            </Link>
          ))}
        {user.kind === 'person' ? (
          <Link
            prefetch={false}
            href="/profile"
            title="Your profile, sign-in and API tokens"
            className="text-quiet hover:text-ink truncate"
          >
            {user.name}
          </Link>
        ) : (
          <span className="text-quiet truncate">{user.name}</span>
        )}
        <SignOut />
      </header>
      <main className="mx-auto grid max-w-7xl grid-cols-1 gap-6 p-6">
        <Content>{children}</Content>
      </main>
    </>
  );
}

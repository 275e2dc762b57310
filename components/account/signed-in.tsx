'use client';

import { createContext, useContext, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { SaveQueueContext, useNewSaveQueue } from '@/lib/client/use-save-queue';
import { accountsApi, type User } from '@/lib/contracts/accounts';
import { Loaded } from '../ui/loaded';
import { SignInPage } from './sign-in-page';

const UserContext = createContext<User | null>(null);

export function useUser(): User {
  const user = useContext(UserContext);
  if (!user) throw new Error('useUser needs a signed-in page.');
  return user;
}

function AsUser({ user, children }: { user: User; children: ReactNode }): ReactNode {
  const queue = useNewSaveQueue(user.id);
  return (
    <UserContext value={user}>
      <SaveQueueContext value={queue}>{children}</SaveQueueContext>
    </UserContext>
  );
}

/** Shows the sign-in form in the page's place, so that signing in leads back to the same case. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useApi(accountsApi.session, {})}>
      {(session) =>
        session.user ? (
          <AsUser key={session.user.id} user={session.user}>
            {children}
          </AsUser>
        ) : (
          <SignInPage session={session} />
        )
      }
    </Loaded>
  );
}

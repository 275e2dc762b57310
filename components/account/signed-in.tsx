'use client';

import { useQueryClient } from '@tanstack/react-query';
import { createContext, useContext, useEffect, useLayoutEffect, useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { setDraftAuthor } from '@/lib/client/drafts';
import { isSignOutOwed } from '@/lib/client/owed-sign-out';
import { noteCacheInUse, onPossibleSignOut } from '@/lib/client/shared-computer';
import { SaveQueueContext, useNewSaveQueue } from '@/lib/client/use-save-queue';
import { accountsApi, type Session, type User } from '@/lib/contracts/accounts';
import { Loaded } from '../ui/loaded';
import { IdleWarning } from './idle-warning';
import { SignInPage } from './sign-in-page';

const SESSION_QUERY = { queryKey: [accountsApi.session.path] };
const UserContext = createContext<User | null>(null);

export function useUser(): User {
  const user = useContext(UserContext);
  if (!user) throw new Error('useUser needs a signed-in page.');
  return user;
}

/** Once the session ends, the page and its data go for good, and only the queue stays: it may hold edits. */
function AsUser({
  userId,
  session,
  children,
}: {
  userId: string;
  session: Session;
  children: ReactNode;
}): ReactNode {
  const queries = useQueryClient();
  const queue = useNewSaveQueue(userId);
  const [hasEnded, setEnded] = useState(false);
  const { user, timeLeft } = session;
  const isOpen = !hasEnded && user?.id === userId && timeLeft !== null;
  if (!isOpen && !hasEnded) setEnded(true);

  // Before the page's own effects, which may note a draft.
  useLayoutEffect(() => setDraftAuthor(userId), [userId]);
  useEffect(() => {
    if (isOpen) {
      noteCacheInUse();
      return onPossibleSignOut(() =>
        isSignOutOwed() ? setEnded(true) : void queries.invalidateQueries(SESSION_QUERY),
      );
    }
    queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== accountsApi.session.path });
    void queries.invalidateQueries(SESSION_QUERY);
  }, [isOpen, queries]);

  return (
    <SaveQueueContext value={queue}>
      {isOpen ? (
        <UserContext value={user}>
          {children}
          <IdleWarning userId={userId} timeLeft={timeLeft} onEnded={() => setEnded(true)} />
        </UserContext>
      ) : (
        <SignInPage session={session} hasEnded />
      )}
    </SaveQueueContext>
  );
}

function Gate({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  const [userId, setUserId] = useState(session.user?.id);
  if (!userId && session.user) setUserId(session.user.id);
  if (!userId) return <SignInPage session={session} />;
  return (
    <AsUser userId={userId} session={session}>
      {children}
    </AsUser>
  );
}

/** Shows the sign-in form in the page's place, so that signing in leads back to the same case. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useApi(accountsApi.session, {})}>
      {(session) => <Gate session={session}>{children}</Gate>}
    </Loaded>
  );
}

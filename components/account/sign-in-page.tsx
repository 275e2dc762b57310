import clsx from 'clsx';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { clearLeftScans } from '@/lib/client/shared-computer';
import { accountsApi, type Session } from '@/lib/contracts/accounts';
import { ROLE_LABELS, ROLES, type Role } from '@/lib/domain/study/roles';
import { Button } from '../ui/button';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { Entrance } from './entrance';
import { ProviderProblem } from './provider-buttons';
import { SignInForm, useEnter } from './sign-in-form';

const ROLE_WORK: Record<Role, string> = {
  physician: 'Read a CT pair, rate its report and run DeltaMed',
  annotator: 'Curate questions and their answers',
  pi: 'Watch progress and agreement, and export',
  adjudicator: 'Settle what the readers disagree on',
};

function DemoRoles(): ReactNode {
  const enter = useMutation({
    mutationFn: (role: Role) => call(accountsApi.signInToDemo, { role }),
    onSuccess: ({ studyId }) => window.location.assign(`/studies/${studyId}`),
  });
  return (
    <section className={clsx(CARD_CLASS, 'grid gap-3')}>
      <h2 className="text-base font-semibold">Try the demo study</h2>
      {ROLES.map((role) => (
        <button
          key={role}
          disabled={!enter.isIdle && !enter.isError}
          onClick={() => enter.mutate(role)}
          className="border-line bg-raised hover:border-accent grid rounded-md border px-3 py-2 text-left"
        >
          <span className="text-accent font-semibold">{ROLE_LABELS[role]}</span>
          <span className="text-quiet text-xs">{ROLE_WORK[role]}</span>
        </button>
      ))}
      <ErrorNotice error={enter.error} />
      <p className="text-quiet text-xs">Its chests are synthetic. It is offered only on this computer.</p>
    </section>
  );
}

/** `hasEnded`: it has taken the place of a page that was open. */
export function SignInPage({ session, hasEnded }: { session: Session; hasEnded?: boolean }): ReactNode {
  const { user, needsCode } = session;
  const enter = useEnter();
  const isNobody = !user && !needsCode;
  useEffect(() => {
    if (isNobody) void clearLeftScans();
  }, [isNobody]);
  return (
    <Entrance>
      {session.demoOffered && !needsCode && <DemoRoles />}
      <section className={clsx(CARD_CLASS, 'grid gap-3')}>
        <h2 className="text-base font-semibold">Sign in</h2>
        <ProviderProblem />
        {hasEnded && !needsCode && (
          <Notice>
            You have been signed out. Your edits are kept, and signing in brings you back to where you were.
          </Notice>
        )}
        {user && (
          <Button className="min-w-0" onClick={() => void enter()}>
            <span className="truncate">Go on as {user.name}</span>
          </Button>
        )}
        <SignInForm />
        <p className="text-quiet text-xs">
          {needsCode
            ? 'Lost your phone and your recovery codes? An administrator can turn the code off.'
            : session.hasAdministrator
              ? "No account yet? Ask your study's PI for an invitation link. Forgot your password? An administrator can make you a reset link."
              : 'To run a study of your own, open the one-time link that DeltaRead printed when it started.'}
        </p>
      </section>
    </Entrance>
  );
}

import { useState, type ComponentProps, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { signInApi } from '@/lib/contracts/sign-in';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { SignInForm } from './sign-in-form';
import { useUser } from './signed-in';

/** Time enough for the form that the button opens. */
const MARGIN_SECONDS = 60;

/** For what the server allows only soon after a sign-in. Later, it asks for another. */
export function GuardedButton({
  onClick,
  ...button
}: Omit<ComponentProps<typeof Button>, 'onClick'> & { onClick(): void }): ReactNode {
  const { email } = useUser();
  const { data, dataUpdatedAt } = useApi(signInApi.ways, {}, { refetchOnMount: false });
  const [isAsking, setAsking] = useState(false);
  const freshUntilMs = dataUpdatedAt + ((data?.freshSecondsLeft ?? 0) - MARGIN_SECONDS) * 1000;
  return (
    <>
      <Button {...button} onClick={() => (Date.now() < freshUntilMs ? onClick() : setAsking(true))} />
      <Dialog title="Confirm that it is you" open={isAsking} onClose={() => setAsking(false)}>
        <p>This outlasts your session, so sign in once more. You then come back to this page.</p>
        <SignInForm email={email} />
      </Dialog>
    </>
  );
}

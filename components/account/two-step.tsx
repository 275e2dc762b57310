import clsx from 'clsx';
import { QRCodeSVG } from 'qrcode.react';
import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { signInApi, type Ways } from '@/lib/contracts/sign-in';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { fieldsOf } from '../ui/field';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import { CodeField } from './code-field';
import { CopyButton } from './copyable';
import { GuardedButton } from './guarded-button';

function SetUp({
  secret,
  uri,
  onDone,
}: {
  secret: string;
  uri: string;
  onDone(codes: string[]): void;
}): ReactNode {
  const confirm = useAction(signInApi.confirmTwoStep, ({ recoveryCodes }) => onDone(recoveryCodes));
  return (
    <form
      className="grid gap-4 sm:grid-cols-[auto_1fr]"
      onSubmit={(event) => {
        event.preventDefault();
        confirm.mutate({ code: fieldsOf(event.currentTarget).code });
      }}
    >
      <QRCodeSVG value={uri} size={220} marginSize={4} title="QR code for your authenticator app" />
      <div className="grid content-start gap-3">
        <p>Scan this with an authenticator app on your phone, or type this key into it:</p>
        <code data-secret className="select-all">
          {secret.replace(/.{4}(?!$)/g, '$& ')}
        </code>
        <CodeField inputMode="numeric" hint="The six digits that the app then shows." />
        <ErrorNotice error={confirm.error} />
        <Button type="submit" tone="primary" disabled={confirm.isPending}>
          Turn on
        </Button>
      </div>
    </form>
  );
}

function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone(): void }): ReactNode {
  return (
    <>
      <p>Each signs you in once without your phone. Keep them away from it. They are not shown again.</p>
      <ul aria-label="Recovery codes" className="grid gap-x-6 gap-y-1 font-mono sm:grid-cols-2">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className="flex justify-end gap-2">
        <CopyButton text={codes.join('\n')} />
        <Button tone="primary" onClick={onDone}>
          I have kept them
        </Button>
      </div>
    </>
  );
}

export function TwoStep({ twoStep }: Pick<Ways, 'twoStep'>): ReactNode {
  const [codes, setCodes] = useState<string[] | null>(null);
  const [isEnding, setEnding] = useState(false);
  const start = useAction(signInApi.startTwoStep);
  const renew = useAction(signInApi.renewRecoveryCodes, ({ recoveryCodes }) => setCodes(recoveryCodes));
  const end = useAction(signInApi.endTwoStep, () => setEnding(false));
  function close(): void {
    start.reset();
    setCodes(null);
  }
  return (
    <div className={clsx(CARD_CLASS, 'grid gap-3')}>
      <p>
        {twoStep
          ? `On. Each sign-in asks for a code from your phone. You have ${count(twoStep.recoveryCodesLeft, 'recovery code')} left.`
          : 'Off. With it, each sign-in also asks for a code from your phone, so a stolen password is not enough.'}
      </p>
      <ErrorNotice error={start.error ?? renew.error} />
      <div className="flex flex-wrap gap-2">
        {twoStep ? (
          <>
            <GuardedButton disabled={renew.isPending} onClick={() => renew.mutate({})}>
              Replace recovery codes
            </GuardedButton>
            <GuardedButton onClick={() => setEnding(true)}>Turn off</GuardedButton>
          </>
        ) : (
          <GuardedButton disabled={start.isPending} onClick={() => start.mutate({})}>
            Set up
          </GuardedButton>
        )}
      </div>
      <Dialog
        title={codes ? 'Your recovery codes' : 'Set up two-step sign-in'}
        open={start.isSuccess || codes !== null}
        onClose={close}
      >
        {codes ? (
          <RecoveryCodes codes={codes} onDone={close} />
        ) : (
          start.data && <SetUp {...start.data} onDone={setCodes} />
        )}
      </Dialog>
      <Dialog title="Turn off two-step sign-in?" open={isEnding} onClose={() => setEnding(false)}>
        <p>
          The app’s codes and your recovery codes stop working. To change phones, set it up again afterwards.
        </p>
        <ErrorNotice error={end.error} />
        <Button tone="primary" disabled={end.isPending} onClick={() => end.mutate({})}>
          Turn off
        </Button>
      </Dialog>
    </div>
  );
}

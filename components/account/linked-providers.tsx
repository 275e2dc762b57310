import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { signInApi, type Ways } from '@/lib/contracts/sign-in';
import { CARD_CLASS } from '../ui/layout';
import { Badge, ErrorNotice } from '../ui/notice';
import { GuardedButton } from './guarded-button';
import { ProviderProblem } from './provider-buttons';

export function LinkedProviders({ providers }: Pick<Ways, 'providers'>): ReactNode {
  const link = useAction(signInApi.linkProvider, ({ url }) => location.assign(url));
  const unlink = useAction(signInApi.unlinkProvider);
  return (
    <div className={clsx(CARD_CLASS, 'grid gap-3')}>
      <p>Link the account that you have at your hospital, and you can sign in here with it.</p>
      <ProviderProblem />
      {providers.map(({ id: providerId, name, isLinked }) => (
        <div key={providerId} className="flex items-center gap-2">
          <span className="written font-medium">{name}</span>
          {isLinked && <Badge>Linked</Badge>}
          <GuardedButton
            small
            className="ml-auto"
            aria-label={`${isLinked ? 'Unlink' : 'Link'} ${name}`}
            disabled={link.isPending || unlink.isPending}
            onClick={() => (isLinked ? unlink : link).mutate({ providerId })}
          >
            {isLinked ? 'Unlink' : 'Link'}
          </GuardedButton>
        </div>
      ))}
      <ErrorNotice error={link.error ?? unlink.error} />
    </div>
  );
}

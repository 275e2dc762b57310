import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { signInApi } from '@/lib/contracts/sign-in';
import { CARD_CLASS, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';

/** What the server's environment has set, for an administrator to check. */
export function SignInSettings(): ReactNode {
  return (
    <Section title="Signing in">
      <Loaded query={useApi(signInApi.settings, {})}>
        {({ providers, idleSeconds, address, secrets }) => (
          <>
            {secrets.unreadable > 0 && (
              <Notice tone="bad">
                This server cannot read {count(secrets.unreadable, 'stored secret')}. Set DELTAREAD_SECRET_KEY
                as it was, or type the language models’ keys again and reset two-step sign-ins.
              </Notice>
            )}
            {secrets.clear > 0 && (
              <Notice tone="warn">
                The database and its backups hold {count(secrets.clear, 'secret')} unencrypted, of language
                models or authenticator apps. Set DELTAREAD_SECRET_KEY to encrypt them.
              </Notice>
            )}
            <ul className={clsx(CARD_CLASS, 'grid gap-1')}>
              <li>
                {idleSeconds === null
                  ? 'Nobody is signed out for being idle'
                  : `People are signed out after ${count(idleSeconds / 60, 'idle minute')}`}{' '}
                (DELTAREAD_IDLE_MINUTES).
              </li>
              <li>
                The limits on wrong passwords see your address as {address}. If that is your proxy’s, name it
                in DELTAREAD_TRUSTED_PROXIES.
              </li>
              {providers.length === 0 && (
                <li>No OpenID Connect provider is set up, so everybody uses a password.</li>
              )}
            </ul>
            {providers.length > 0 && (
              <Table head={['Provider', 'Issuer', 'Redirect address to register there']}>
                {providers.map(({ id, name, issuer, redirectUri }) => (
                  <tr key={id}>
                    <th scope="row" className="written font-medium">
                      {name}
                    </th>
                    <td className="written">{issuer}</td>
                    <td className="written select-all">{redirectUri}</td>
                  </tr>
                ))}
              </Table>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

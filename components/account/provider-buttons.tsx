import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import type { Provider } from '@/lib/contracts/accounts';
import { PROBLEM_PARAMETER, PROVIDER_PROBLEMS, signInApi } from '@/lib/contracts/sign-in';
import { Button } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { experienceIn } from './experience-fields';

/** Says why a provider's sign-in came to nothing, once. */
export function ProviderProblem(): ReactNode {
  const [problem] = useState(() => new URLSearchParams(location.search).get(PROBLEM_PARAMETER));
  useEffect(() => {
    if (problem === null) return;
    const url = new URL(location.href);
    url.searchParams.delete(PROBLEM_PARAMETER);
    history.replaceState(null, '', url);
  }, [problem]);
  const message = Object.entries(PROVIDER_PROBLEMS).find(([name]) => name === problem)?.[1];
  return message && <Notice tone="bad">{message}</Notice>;
}

/** With an invitation's token, they make an account, with the experience that their form holds. */
export function ProviderButtons({ providers, token }: { providers: Provider[]; token?: string }): ReactNode {
  const start = useMutation({
    mutationFn: ({ providerId, form }: { providerId: string; form: HTMLFormElement | null }) =>
      call(signInApi.startAtProvider, {
        providerId,
        returnTo: location.pathname + location.search + location.hash,
        invitation: token && form ? { token, ...experienceIn(form) } : undefined,
      }),
    onSuccess: ({ url }) => location.assign(url),
  });
  if (providers.length === 0) return null;
  return (
    <>
      {providers.map(({ id, name }) => (
        <Button
          key={id}
          className="min-w-0"
          disabled={start.isPending}
          onClick={({ currentTarget: { form } }) => start.mutate({ providerId: id, form })}
        >
          <span className="truncate">Continue with {name}</span>
        </Button>
      ))}
      <ErrorNotice error={start.error} />
      <p className="text-quiet before:border-line after:border-line flex items-center gap-2 text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or with a password
      </p>
    </>
  );
}

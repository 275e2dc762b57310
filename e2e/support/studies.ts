import type { Page } from '@playwright/test';
import type { z } from 'zod';
import { accountsApi } from '@/lib/contracts/accounts';
import { requestFor, type Endpoint } from '@/lib/contracts/endpoint';
import type { Role } from '@/lib/domain/study/roles';
import { copyEmptyCluster } from '@/lib/testing/empty-cluster';
import { Installation } from './installation';
import { emailOf, PASSWORD } from './people';
import { test } from './test';

/** One running installation for all the tests of a file. */
export function sharedInstallation(
  prepare: (installation: Installation) => Promise<unknown>,
): () => Installation {
  let installation: Installation;
  test.beforeAll(async () => {
    installation = new Installation();
    await copyEmptyCluster(installation.dataFolder);
    await installation.start();
    await prepare(installation);
  });
  test.afterAll(() => installation.remove());
  return () => installation;
}

/** Calls the API with a page's sign-in but not through the page, whose traffic it is then no part of. */
export function apiOf(page: Pick<Page, 'request'>, { url: origin }: Installation) {
  return async <Input extends z.ZodType, Output extends z.ZodType>(
    endpoint: Endpoint<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>> => {
    const { url, init } = requestFor(endpoint, input);
    const headers = init.headers as Record<string, string>;
    const reply = await page.request.fetch(origin + url, { method: init.method, headers, data: init.body });
    if (!reply.ok()) throw new Error(`${reply.status()} from ${url}: ${await reply.text()}`);
    return reply.json();
  };
}

/** Signs a new member in, without the pages that `join` goes through. */
export async function enrol(page: Page, installation: Installation, study: string, role: Role, name: string) {
  const api = apiOf(page, installation);
  const token = (await installation.invitation(study, role)).split('#')[1];
  await api(accountsApi.acceptInvitation, {
    token,
    account: { name, email: emailOf(name), password: PASSWORD },
  });
  return { page, api, id: (await api(accountsApi.session, {})).user!.id };
}

import type { App } from '../app';
import type { Exchange } from '../use-case';
import { guessPassword } from './attempts';

export const PASSWORD_PROVIDER = 'credential';

/** It takes as long, and is limited alike, whether or not the email has an account. */
export function isPasswordOf(
  app: App,
  exchange: Exchange,
  email: string,
  password: string,
): Promise<boolean> {
  return guessPassword(app, exchange, email, async () => {
    const account = await app.prisma.account.findFirst({
      where: { providerId: PASSWORD_PROVIDER, user: { email } },
    });
    if (account?.password) return app.auth.verifyPassword(password, account.password);
    await app.auth.hashPassword(password);
    return false;
  });
}

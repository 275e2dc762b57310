import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { requestFor } from '@/lib/contracts/endpoint';
import { signInApi } from '@/lib/contracts/sign-in';

const CLIENT = { id: 'deltaread', secret: 'a client secret, with 100% odd+characters' };
const LOGIN_PAGE = `<!doctype html><title>Sign in</title><form method="post">
  <label>User name <input name="login"></label><button>Continue</button></form>`;

/** A hospital's OpenID Connect provider on loopback: the certified `oidc-provider`, with a page that takes any name. */
export class TestProvider {
  /** By user name, which is also the subject. */
  readonly people = new Map<string, { name?: string; email?: string; email_verified?: boolean }>();
  readonly issuer: string;
  /** How long ago it says that a person signed in, whatever it was asked. */
  signInAgeSeconds = 0;

  private constructor(
    private readonly server: Server,
    readonly id: string,
  ) {
    this.issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  static async listen(id: string) {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    return new TestProvider(server, id);
  }

  environment(name: string): Record<string, string> {
    const settings = { ISSUER: this.issuer, CLIENT_ID: CLIENT.id, CLIENT_SECRET: CLIENT.secret, NAME: name };
    const prefix = `DELTAREAD_OIDC_${this.id.toUpperCase()}_`;
    return Object.fromEntries(Object.entries(settings).map(([key, value]) => [prefix + key, value]));
  }

  /** Registers the installation at `origin`, and starts answering. */
  serve(origin: string, method: 'client_secret_basic' | 'client_secret_post' = 'client_secret_basic') {
    const provider = new Provider(this.issuer, {
      clients: [
        {
          client_id: CLIENT.id,
          client_secret: CLIENT.secret,
          redirect_uris: [origin + requestFor(signInApi.returnFromProvider, { providerId: this.id }).url],
          token_endpoint_auth_method: method,
        },
      ],
      clientAuthMethods: [method],
      claims: { email: ['email', 'email_verified'], profile: ['name'] },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.people.get(sub) }) }),
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      cookies: { keys: ['for tests'] },
      ttl: { AccessToken: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
    });
    const answer = provider.callback();
    this.server.on('request', async (request, response) => {
      if (!request.url?.startsWith('/interaction/')) return answer(request, response);
      if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
      const accountId = new URLSearchParams(await text(request)).get('login');
      if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
      const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
      grant.addOIDCScope('openid email profile');
      const ts = Math.floor(Date.now() / 1000) - this.signInAgeSeconds;
      const result = { login: { accountId, ts }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    });
  }

  /** What a browser does at the provider. Gives the address that it is sent back to. Without a name, it cancels. */
  async visit(start: string, login: string): Promise<URL> {
    const cookies = new Map<string, string>();
    let url = new URL(start);
    while (url.origin === this.issuer) {
      const reply = await fetch(url, {
        redirect: 'manual',
        headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') },
        ...(url.pathname.startsWith('/interaction/') && {
          method: 'POST',
          body: new URLSearchParams({ login }),
        }),
      });
      for (const set of reply.headers.getSetCookie())
        cookies.set(...(/^([^=]+)=([^;]*)/.exec(set)!.slice(1) as [string, string]));
      const next = reply.headers.get('location');
      if (!next) throw new Error(`The provider answered ${reply.status}: ${await reply.text()}`);
      url = new URL(next, url);
    }
    return url;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

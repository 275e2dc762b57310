import { Installation } from '@/e2e/support/installation';
import { OwnPostgres } from '@/e2e/support/own-postgres';
import { InputError } from '@/lib/domain/input-error';
import { readConfig } from '@/lib/server/config';
import { connectApp, type OpenApp } from '@/lib/server/open-app';
import { hasS3, startS3 } from '@/lib/testing/test-s3';

export interface SiteOptions {
  embedded: boolean;
  s3: boolean;
  apps: number;
}

/** The servers of one installation, each a process on this machine. */
export class Site {
  readonly postgres: OwnPostgres | null;
  readonly apps: Installation[];
  private s3: Awaited<ReturnType<typeof startS3>> | null = null;
  private readonly usesS3: boolean;
  private environment: Record<string, string> = {};

  constructor({ embedded, s3, apps }: SiteOptions) {
    if (s3 && !hasS3())
      throw new InputError("--s3 needs SeaweedFS's `weed`, on PATH or in DELTAREAD_TEST_WEED.");
    this.usesS3 = s3;
    this.postgres = embedded ? null : new OwnPostgres();
    const first = new Installation();
    this.apps = [first, ...Array.from({ length: apps - 1 }, () => new Installation(first.dataFolder))];
    // A developer's own settings must not lead the benchmark to their database or bucket.
    for (const name of Object.keys(process.env))
      if (/^(DELTAREAD_(?!TEST_)|DATABASE_URL$)/.test(name)) Reflect.deleteProperty(process.env, name);
  }

  async startStores(): Promise<void> {
    await this.postgres?.start();
    this.s3 = this.usesS3 ? await startS3() : null;
    this.environment = { ...this.s3?.environment, ...(this.postgres && { DATABASE_URL: this.postgres.url }) };
  }

  /** Opens the installation in this process. With the embedded database, no app may be running. */
  async within<Result>(work: (app: OpenApp) => Promise<Result>): Promise<Result> {
    Object.assign(process.env, this.environment);
    const app = await connectApp(readConfig({ DELTAREAD_DATA: this.apps[0].dataFolder }));
    return work(app).finally(() => app.close());
  }

  /** Gives their addresses. */
  async startApps(): Promise<string[]> {
    for (const app of this.apps) await app.start({ environment: this.environment });
    return this.apps.map(({ url }) => url);
  }

  async stopApps(): Promise<void> {
    await Promise.all(this.apps.map((app) => app.stop()));
  }

  async remove(): Promise<void> {
    for (const app of this.apps.toReversed()) await app.remove();
    await this.postgres?.remove();
    await this.s3?.stop();
  }
}

/** Leaves no process or folder behind, even after Ctrl-C. */
export async function onSite<Result>(
  options: SiteOptions,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  const site = new Site(options);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void site.remove().finally(() => process.exit(1)));
  try {
    await site.startStores();
    return await work(site);
  } finally {
    await site.remove();
  }
}

import type pg from 'pg';

const SESSION_SETTINGS = {
  // Prisma's driver adapter reads and writes timestamps as if the session were in UTC.
  timezone: 'UTC',
  // So that a machine which vanishes holds its row locks for half a minute, and not for two hours.
  tcp_keepalives_idle: 15,
  tcp_keepalives_interval: 5,
  tcp_keepalives_count: 3,
};

/** For every connection to a Postgres server. */
export const serverOptions = (url: string): pg.ClientConfig => ({
  connectionString: url,
  fallback_application_name: 'deltaread',
  keepAlive: true,
  keepAliveInitialDelayMillis: 15_000,
  options: Object.entries(SESSION_SETTINGS)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' '),
});

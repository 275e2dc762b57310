import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { isLoopback } from '../config';

export interface ProviderSettings {
  /** From its variables' names. It is part of the redirect address. */
  id: string;
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** For a provider that vouches for its emails but does not say so, such as Microsoft Entra. */
  trustsEmail: boolean;
  /** The provider may let in whoever it remembers in this browser, without asking again. */
  isSilent: boolean;
}

export interface SignInSettings {
  /** Null where nobody is signed out for being idle. */
  idleSeconds: number | null;
  providers: ProviderSettings[];
}

type Environment = Partial<Record<string, string>>;

const onOrOff = z.enum(['on', 'off']).default('off');
const required = z.string('must be set');

function isIssuer(written: string): boolean {
  const url = URL.canParse(written) ? new URL(written) : null;
  if (!url || url.search || url.hash || url.username || url.pathname.includes('/.well-known/')) return false;
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
}

const providerSchema = z.object({
  ISSUER: required.refine(isIssuer, 'must be the issuer’s https address, without /.well-known/'),
  CLIENT_ID: required,
  CLIENT_SECRET: required,
  NAME: z.string().max(60).optional(),
  TRUST_EMAIL: onOrOff,
  SILENT: onOrOff,
});
const PROVIDER_VARIABLE = new RegExp(
  `^DELTAREAD_OIDC_([A-Z0-9_]+?)_(${Object.keys(providerSchema.shape).join('|')})$`,
);

const idleSchema = z.object({
  IDLE_MINUTES: z.coerce.number('must be a number').min(0).max(1440).default(30),
});

function read<Schema extends z.ZodObject>(
  schema: Schema,
  prefix: string,
  env: Environment,
): z.output<Schema> {
  const given = Object.keys(schema.shape).map((name) => [name, env[prefix + name]?.trim() || undefined]);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${prefix}${String(path[0])} is not usable: ${message}.`);
}

function readProviders(env: Environment): ProviderSettings[] {
  const names = Object.keys(env).filter((name) => name.startsWith('DELTAREAD_OIDC_') && env[name]);
  const keys = names.map((name) => {
    const key = PROVIDER_VARIABLE.exec(name)?.[1];
    if (key) return key;
    throw new InputError(`${name} is no setting. A provider’s are named like DELTAREAD_OIDC_NORTH_ISSUER.`);
  });
  return [...new Set(keys)].sort().map((key) => {
    const values = read(providerSchema, `DELTAREAD_OIDC_${key}_`, env);
    return {
      id: key.toLowerCase(),
      name: values.NAME ?? new URL(values.ISSUER).hostname,
      issuer: values.ISSUER,
      clientId: values.CLIENT_ID,
      clientSecret: values.CLIENT_SECRET,
      trustsEmail: values.TRUST_EMAIL === 'on',
      isSilent: values.SILENT === 'on',
    };
  });
}

export function readSignInSettings(env: Environment = process.env): SignInSettings {
  return {
    idleSeconds: read(idleSchema, 'DELTAREAD_', env).IDLE_MINUTES * 60 || null,
    providers: readProviders(env),
  };
}

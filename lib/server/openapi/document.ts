import { API } from '@/lib/contracts/api';
import { ERROR_STATUS, errorReplySchema } from '@/lib/contracts/api-error';
import { API_ROOT, type Endpoint } from '@/lib/contracts/endpoint';
import { SCHEMAS_PATH, type OpenApiDocument } from '@/lib/contracts/openapi';
import { BENCHMARK_TEXTS } from './benchmark-texts';
import { COHORT_TEXTS } from './cohort-texts';
import { INSTALLATION_TEXTS } from './installation-texts';
import { Schemas } from './json-schema';
import { operationOf } from './operation';
import type { GroupText, SecurityScheme } from './operation-text';
import { STUDY_TEXTS } from './study-texts';

const TEXTS: Record<string, GroupText | undefined> = {
  ...STUDY_TEXTS,
  ...COHORT_TEXTS,
  ...BENCHMARK_TEXTS,
  ...INSTALLATION_TEXTS,
};

const bearer = (description: string): object => ({ type: 'http', scheme: 'bearer', description });

const SECURITY_SCHEMES: Record<SecurityScheme, object> = {
  apiToken: bearer('Made on your profile page. It acts as you, within its scope.'),
  session: {
    type: 'apiKey',
    in: 'cookie',
    name: 'deltaread.session_token',
    description: 'Set by signing in. Behind HTTPS its name begins with `__Secure-`.',
  },
  agentToken: bearer('Made by a PI for one agent and one release.'),
  viewerToken: bearer('From `dicomwebCreateToken`. It opens one case.'),
  metricsToken: bearer('The value of DELTAREAD_METRICS_TOKEN.'),
};

const header = (description: string): object => ({ description, schema: { type: 'string' } });

const COMPONENTS = {
  securitySchemes: SECURITY_SCHEMES,
  headers: { Link: header('`<path>; rel="next"` while another page follows. Repeat the request there.') },
  responses: {
    Error: {
      description: `Every error. Its code gives its status: ${Object.entries(ERROR_STATUS)
        .map(([code, status]) => `\`${code}\` ${status}`)
        .join(', ')}.`,
      headers: {
        'Retry-After': header('Seconds to wait, with 429 and 503.'),
        'X-Request-Id': header("Finds the request in the server's log."),
      },
      content: { 'application/json': { schema: { $ref: `${SCHEMAS_PATH}Error` } } },
    },
  },
};

export function openApiDocument(): OpenApiDocument {
  const schemas = new Schemas();
  const paths: OpenApiDocument['paths'] = {};
  for (const [group, endpoints] of Object.entries<Record<string, Endpoint>>(API)) {
    for (const [name, endpoint] of Object.entries(endpoints)) {
      const given = TEXTS[group]?.operations[name] ?? '';
      const text = typeof given === 'string' ? { summary: given } : given;
      (paths[endpoint.path] ??= {})[endpoint.method.toLowerCase()] = operationOf(
        schemas,
        group,
        name,
        endpoint,
        text,
      );
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'DeltaRead',
      version: '1',
      description:
        'All that the pages do. Points are [x, y, z] in LPS millimetres, and shares are 0 to 1. ' +
        'Later versions may add operations, optional inputs, fields of replies and values of lists.',
      license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
    },
    servers: [{ url: API_ROOT }],
    security: [{ apiToken: [] }, { session: [] }],
    tags: Object.entries(TEXTS).map(([name, text]) => ({ name, description: text?.about })),
    paths,
    components: {
      ...COMPONENTS,
      schemas: { ...schemas.named, Error: schemas.of(errorReplySchema, 'output') },
    },
  };
}

import type { API } from '@/lib/contracts/api';

/** What a contract cannot say of its endpoint. */
export interface OperationText {
  summary: string;
  description?: string;
  /** The body is a file's own bytes, so the other fields go in the query. */
  takesFile?: true;
  /** The media type of a reply that is not the contract's JSON. */
  gives?: string;
  /** It answers with a redirect, for a browser. */
  redirects?: true;
  /** Who may call it, where that is not a member with a session or an API token. `[]` is anyone. */
  security?: SecurityScheme[];
}

export type SecurityScheme = 'apiToken' | 'session' | 'agentToken' | 'viewerToken' | 'metricsToken';

export interface GroupText<Name extends string = string> {
  about: string;
  operations: { [Key in Name]?: string | OperationText };
}

export type Texts = { [Group in keyof typeof API]?: GroupText<keyof (typeof API)[Group] & string> };

export const CSV = 'text/csv';
export const ZIP = 'application/zip';
export const JSON_LINES = 'application/x-ndjson';
export const BYTES = 'application/octet-stream';

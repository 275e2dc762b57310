import { serverApi } from '@/lib/contracts/server';
import { defineUseCase } from '../use-case';
import { openApiDocument } from './document';

let text: string | undefined;

/** It holds nothing of the installation, so anyone may read it. */
export const getOpenApi = defineUseCase(serverApi.openApi, async () => {
  text ??= JSON.stringify(openApiDocument());
  return new Response(text, { headers: { 'content-type': 'application/json' } });
});

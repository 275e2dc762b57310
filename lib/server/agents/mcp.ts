import { agentsApi } from '@/lib/contracts/agents';
import { defineUseCase } from '../use-case';
import { callForToken, toolsFor } from './mcp-tools';
import { requireAgentToken } from './tokens';

/** Each request gets a server of its own, so a revoked token has no session to live on in. */
export const serveMcp = defineUseCase(agentsApi.mcp, async (app, actor, message, { request }) => {
  const token = await requireAgentToken(app, actor, request);
  const [{ McpServer }, { WebStandardStreamableHTTPServerTransport }, schemas] = await Promise.all([
    import('@modelcontextprotocol/sdk/server/mcp.js'),
    import('@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'),
    import('@modelcontextprotocol/sdk/types.js'),
  ]);
  // The tools come with JSON Schemas of their own, which only the lower server takes.
  const { server } = new McpServer({ name: 'deltaread', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(schemas.ListToolsRequestSchema, () => ({ tools: toolsFor(token) }));
  server.setRequestHandler(schemas.CallToolRequestSchema, async ({ params }) => {
    await app.prisma.agentToken.update({
      where: { id: token.id },
      data: { calls: { increment: 1 }, lastUsedAt: new Date() },
    });
    return callForToken(app, token, params.name, params.arguments ?? {}, request.signal);
  });
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody: message });
  } finally {
    await server.close();
  }
});

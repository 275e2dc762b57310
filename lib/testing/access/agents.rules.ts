import { agentsApi } from '@/lib/contracts/agents';
import { ofRun } from './leaderboard.rules';
import type { Fixture, Rule } from './rule';

const ofToken = async (f: Fixture) => ({ ...(await ofRun(f)), name: 'An agent', mode: 'oracle' as const });

export const rules: Rule[] = [
  [agentsApi.traces, ofRun, ['pi', 'adjudicator']],
  [agentsApi.trace, ofRun, ['pi', 'adjudicator']],
  [agentsApi.tokens, ofRun, ['pi']],
  [agentsApi.createToken, ofToken, ['pi']],
  [
    agentsApi.revokeToken,
    async (f) => ({
      studyId: f.studyId,
      tokenId: (await f.people.pi.call(agentsApi.createToken, await ofToken(f))).id,
    }),
    ['pi'],
  ],
  // No person's session opens it, only a token.
  [agentsApi.mcp, () => ({ jsonrpc: '2.0', id: 1, method: 'tools/list' }), []],
];

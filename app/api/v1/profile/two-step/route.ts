import { confirmTwoStep, endTwoStep, startTwoStep } from '@/lib/server/auth/two-step';
import { route } from '@/lib/server/http/route';

export const POST = route(startTwoStep);
export const PUT = route(confirmTwoStep);
export const DELETE = route(endTwoStep);

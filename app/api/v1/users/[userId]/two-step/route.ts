import { resetTwoStep } from '@/lib/server/auth/two-step';
import { route } from '@/lib/server/http/route';

export const DELETE = route(resetTwoStep);

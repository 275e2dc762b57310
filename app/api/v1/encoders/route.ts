import { chooseEncoder, listEncoders, removeEncoder } from '@/lib/server/encoders/choose-encoder';
import { route } from '@/lib/server/http/route';

export const GET = route(listEncoders);
export const PUT = route(chooseEncoder);
export const DELETE = route(removeEncoder);

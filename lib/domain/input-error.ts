/** Input that cannot be used. The message is for the user: it names the file, the place and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** By name, because the error may come from another bundle or thread. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

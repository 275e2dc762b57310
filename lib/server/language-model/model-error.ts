/** A call that gave no usable reply. The message is for the user, and never holds the key. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  constructor(
    message: string,
    /** No other call would fare better: the key is refused, say, or the server is down. */
    readonly stopsAll = false,
  ) {
    super(message);
  }
}

/** By name, because the server's two bundles each have a copy of the class. */
export const isModelError = (error: unknown): error is ModelError =>
  error instanceof Error && error.name === 'ModelError';

/** What an installation keeps an encoder for. */
export const ENCODER_ROLES = ['bertScore', 'sbert', 'bleurt'] as const;
export type EncoderRole = (typeof ENCODER_ROLES)[number];

export const ENCODER_LABELS: Record<EncoderRole, string> = {
  bertScore: 'BERTScore',
  sbert: 'SBERT',
  bleurt: 'BLEURT',
};

export interface EncodedText {
  /** The last layer's output for each token, with the opening and closing tokens first and last. */
  vectors: Float32Array[];
  /** The text had more tokens than were allowed, and its end was cut off. */
  isTruncated: boolean;
}

/** A transformer that reads text, on this machine. */
export interface Encoder {
  /** Its repository or folder. */
  name: string;
  weightsSha256: string;
  /** `maxTokens` counts the opening and closing tokens. The default is the model's own limit. */
  encode(text: string, maxTokens?: number): Promise<EncodedText>;
  /** For a model that gives two texts one number, as BLEURT does. */
  ratePair(first: string, second: string): Promise<{ rating: number; isTruncated: boolean }>;
}

/** An encoder, or in a sentence for the user why there is none. */
export type OpenEncoder = (role: EncoderRole) => Promise<Encoder | { reason: string }>;

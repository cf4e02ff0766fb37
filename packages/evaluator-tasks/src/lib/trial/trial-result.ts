export interface TrialFeedback {
  key: string;
  score: number | boolean | null;
  value: unknown;
  comment: string | null;
}

export interface TrialRun {
  runId: string;
  /** What a code evaluator would write. */
  feedback: TrialFeedback[];
  /** Why the code gave no feedback, with the way out where the mistake is a known one. */
  error: string | null;
  /** The start of what the code printed. */
  printed: string;
  /** What a judge's model would be sent. */
  messages: { role: string; content: string }[];
}

export interface TryEvaluatorResult {
  /** False when there is any problem. */
  ok: boolean;
  problems: string[];
  warnings: string[];
  /** Newest first. */
  runs: TrialRun[];
}

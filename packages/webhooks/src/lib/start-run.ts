import type { WebhookDispatch } from "./adapter.ts";

export interface RenderOptions {
  /** The workflow service's slug. Default: `WORKFLOW_SLUG`. */
  workflowSlug?: string | undefined;
  /** Default: `RENDER_API_KEY`. */
  renderApiKey?: string | undefined;
  /** Default: `https://api.render.com`. Render's local server needs neither a key nor a slug. */
  renderApiUrl?: string | undefined;
}

const HOSTED_API_URL = "https://api.render.com";

/** Resolves once Render has accepted the run. No error carries the key, or any text of Render's reply. */
export async function startRun(
  { task, args }: WebhookDispatch,
  idempotencyKey: string,
  options: RenderOptions,
  signal: AbortSignal,
): Promise<void> {
  const { url, key, slug } = resolveTarget(options);
  const name = slug ? `${slug}/${task}` : task;
  const failure = `Could not start the Render task ${name} for event ${idempotencyKey}`;
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ task: name, input: args, idempotencyKey }),
    redirect: "manual",
    signal,
  }).catch((error: { cause?: { code?: string } }): never => {
    const reason = signal.aborted ? "did not answer in time" : `was not reached (${error.cause?.code ?? "no reply"})`;
    throw new Error(`${failure}: Render ${reason}.`);
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`${failure}: HTTP ${response.status}. ${adviceFor(response.status)}`);
}

export function resolveTarget(options: RenderOptions): { url: string; key: string; slug: string } {
  const base = (options.renderApiUrl || HOSTED_API_URL).replace(/\/$/, "");
  const key = (options.renderApiKey ?? process.env.RENDER_API_KEY ?? "").trim();
  const slug = (options.workflowSlug ?? process.env.WORKFLOW_SLUG ?? "").trim();
  if (base === HOSTED_API_URL && !key) throw new Error("No Render key: set RENDER_API_KEY or pass `renderApiKey`.");
  if (base === HOSTED_API_URL && !slug) throw new Error("No workflow: set WORKFLOW_SLUG or pass `workflowSlug`.");
  if (/[^!-~]/.test(key)) throw new Error("The Render key holds a space or a character that a header cannot carry.");
  return { url: `${base}/v1/task-runs`, key, slug };
}

function adviceFor(status: number): string {
  if (status < 400) return "Redirects are not followed; check `renderApiUrl`.";
  if (status === 401 || status === 403) return "Check RENDER_API_KEY.";
  if (status === 400 || status === 404) return "Check the workflow slug, the task's name and its arguments.";
  return "LangSmith delivers an event up to four times.";
}

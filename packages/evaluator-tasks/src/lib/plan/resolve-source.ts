import {
  type CodeSource,
  type CommitRecord,
  digestOf,
  type EvaluatorRecord,
  type JsonObject,
  type JudgeSource,
  LangSmithError,
  type LangSmithPort,
  quote,
} from "@render-lab/langsmith-port";
import type { Definition, JudgeDefinition } from "../definition.ts";
import { keysInCode } from "../feedback-keys.ts";
import { findCommit, holds } from "../prompts/commits.ts";
import { buildManifest, outlineManifest, type PromptOutline } from "../prompts/manifest.ts";

export interface ResolvedCode {
  source: CodeSource;
  keys: string[];
  outline?: undefined;
  push?: undefined;
}

export interface ResolvedJudge {
  /** With a push to come, `commitHash` is a stand-in. */
  source: JudgeSource;
  keys: string[];
  outline: PromptOutline;
  /** The commit to make, and the one that the judge has now or else the prompt's latest. */
  push?: { manifest: JsonObject; replaces: CommitRecord | undefined } | undefined;
}

export type Resolved = ResolvedCode | ResolvedJudge;

/** A stored format. The digest keeps apart names that differ only in what a handle cannot hold. */
function handleFor(name: string): string {
  const slug = name
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, "-")
    .replace(/^[^a-z]+/, "")
    .slice(0, 80);
  return slug === name ? name : `${slug || "judge"}-${digestOf(name).slice(0, 8)}`;
}

function resolved(source: Omit<JudgeSource, "type">, manifest: JsonObject): ResolvedJudge {
  const outline = outlineManifest(manifest);
  return { source: { type: "llm", ...source }, keys: outline.feedbackKeys, outline };
}

export async function resolveStoredPrompt(
  port: LangSmithPort,
  { promptHandle, commitHash, variableMapping }: Omit<JudgeSource, "type">,
): Promise<ResolvedJudge> {
  const commit = await findCommit(port, promptHandle, commitHash);
  if (commit) return resolved({ promptHandle, commitHash: commit.hash, variableMapping }, commit.manifest);
  throw new LangSmithError(
    "not_found",
    `prompt ${quote(promptHandle)} has no commit ${quote(commitHash)} in this workspace. Push it with pushPrompt first.`,
  );
}

export async function resolveJudge(
  port: LangSmithPort,
  { name, prompt, promptHandle: givenHandle, commitHash, variableMapping }: JudgeDefinition,
  stored: EvaluatorRecord | undefined,
): Promise<ResolvedJudge> {
  if (!prompt && givenHandle) {
    return resolveStoredPrompt(port, {
      promptHandle: givenHandle,
      commitHash: commitHash ?? "latest",
      variableMapping,
    });
  }
  if (!prompt || commitHash) {
    throw new LangSmithError(
      "invalid_input",
      "a judge takes either prompt, or promptHandle with an optional commitHash.",
    );
  }

  const manifest = await buildManifest(prompt, name);
  const live = stored?.source?.type === "llm" ? stored.source : undefined;
  const promptHandle = givenHandle ?? handleFor(name);
  const [pinned, head] = await Promise.all([
    live && findCommit(port, live.promptHandle, live.commitHash),
    findCommit(port, promptHandle, "latest"),
  ]);
  const isPinnedHere = live?.promptHandle === promptHandle;
  const ready = [isPinnedHere ? pinned : undefined, head].find((commit) => holds(commit, manifest));
  if (ready) return resolved({ promptHandle, commitHash: ready.hash, variableMapping }, manifest);

  const unpushed = resolved({ promptHandle, commitHash: "(new)", variableMapping }, manifest);
  // An app that pulls the latest commit of a prompt with this name would be handed the judge.
  const isThisJudge = (commit: CommitRecord): boolean =>
    outlineManifest(commit.manifest).feedbackKeys.some((key) => unpushed.keys.includes(key));
  if (head && !givenHandle && !isPinnedHere && !isThisJudge(head)) {
    throw new LangSmithError(
      "conflict",
      `the prompt ${quote(promptHandle)} exists and is not this judge's: it scores none of its keys. Set promptHandle to another name, or to this one to replace it.`,
    );
  }
  return { ...unpushed, push: { manifest, replaces: pinned ?? head } };
}

export async function resolveSource(
  port: LangSmithPort,
  definition: Definition,
  stored: EvaluatorRecord | undefined,
): Promise<Resolved> {
  if (definition.type === "llm") return resolveJudge(port, definition, stored);
  const { type, code, language, feedbackKeys } = definition;
  return { source: { type, code, language }, keys: feedbackKeys ?? keysInCode(code, language) };
}

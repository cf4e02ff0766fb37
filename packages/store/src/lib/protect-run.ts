import type { RunWrite } from "@render-lab/langsmith-port";
import { secretMasker } from "./secrets.ts";

/** As the official SDK reads them: only `true` counts, and the older spelling only where the newer is unset or empty. */
export function isHidden(part: "INPUTS" | "OUTPUTS" | "METADATA"): boolean {
  return (process.env[`LANGSMITH_HIDE_${part}`] || process.env[`LANGCHAIN_HIDE_${part}`]) === "true";
}

/** What `LANGSMITH_HIDE_INPUTS` and `LANGSMITH_HIDE_OUTPUTS` keep out of LangSmith. */
export function hiddenParts(): { inputs: boolean; outputs: boolean } {
  return { inputs: isHidden("INPUTS"), outputs: isHidden("OUTPUTS") };
}

/** Gives a run as it may be stored: hidden parts emptied and secrets masked. Its `digest` mark is left to the caller. */
export function runProtector(): (write: RunWrite) => RunWrite {
  const { mask } = secretMasker();
  const hidden = { ...hiddenParts(), metadata: isHidden("METADATA") };
  return (write: RunWrite): RunWrite => {
    const outputs = write.outputs && (hidden.outputs ? {} : mask(write.outputs));
    const inputs = hidden.inputs ? {} : mask(write.inputs);
    // A root's real inputs are its example's, while a child's are nowhere else.
    const isWithheld = outputs !== write.outputs || (write.ancestors.length > 0 && inputs !== write.inputs);
    return {
      ...write,
      name: mask(write.name),
      inputs,
      outputs,
      error: mask(write.error),
      tags: mask(write.tags),
      metadata: hidden.metadata ? undefined : mask(write.metadata),
      modelParameters: hidden.inputs || hidden.metadata ? undefined : mask(write.modelParameters),
      // The `restore` mark names fields of the content.
      marks: isWithheld ? { ...write.marks, withheld: true, restore: undefined } : write.marks,
    };
  };
}

import { describeError, LangSmithError, quote } from "@render-lab/langsmith-port";

export const TEMPLATE_FORMATS = ["f-string", "mustache"] as const;
export type TemplateFormat = (typeof TEMPLATE_FORMATS)[number];

export interface Template {
  text: string;
  format: TemplateFormat;
  variables: string[];
}

const PLAIN_TOKEN = /\{\{ *([A-Za-z_]\w*) *\}\}|\{([A-Za-z_]\w*)\}|\{\{|[{}]/g;
const F_STRING_TOKEN = /\{\{|\}\}|\{([A-Za-z_]\w*)\}|[{}]/g;

function refuse(text: string, at: number, problem: string): never {
  throw new LangSmithError("invalid_input", `the message has ${problem} (at ${quote(text.slice(at, at + 40))}).`);
}

/** `{name}` and `{{name}}` are variables and other braces are text, so that a JSON sample needs no escaping. */
function toFString(text: string): string {
  return text.replace(PLAIN_TOKEN, (token: string, doubled?: string, single?: string, at: number = 0): string => {
    if (doubled ?? single) return `{${doubled ?? single}}`;
    if (token !== "{{") return token + token;
    refuse(text, at, 'a "{{" that may be an escape or a tag. Set templateFormat to "f-string" or "mustache"');
  });
}

function fStringVariables(text: string): string[] {
  return [...text.matchAll(F_STRING_TOKEN)].flatMap(({ 0: token, 1: name, index }) => {
    if (token.length === 1) refuse(text, index, "a single brace. Double it, or leave templateFormat out");
    return name ?? [];
  });
}

async function mustacheVariables(text: string): Promise<string[]> {
  const { default: mustache } = await import("mustache");
  try {
    // Names inside a section may belong to the section's value, so LangChain counts only the outer ones.
    const tags = new mustache.Writer().parse(text) as [type: string, name: string][];
    return tags.flatMap(([type, name]) => (["name", "&", "#", "^"].includes(type) ? name.split(".", 1) : []));
  } catch (cause) {
    throw new LangSmithError("invalid_input", `the message is not valid mustache: ${describeError(cause)}.`, { cause });
  }
}

/** With a format, the text is taken as LangChain would take it. */
export async function compileTemplate(content: string, given: TemplateFormat | undefined): Promise<Template> {
  const text = given ? content : toFString(content);
  const variables = given === "mustache" ? await mustacheVariables(text) : fStringVariables(text);
  return { text, format: given ?? "f-string", variables: [...new Set(variables)] };
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export async function renderTemplate(template: Template, values: ReadonlyMap<string, unknown>): Promise<string> {
  if (template.format === "f-string") {
    return template.text.replace(F_STRING_TOKEN, (token: string, name?: string): string =>
      name ? asText(values.get(name)) : token.charAt(0),
    );
  }
  const { default: mustache } = await import("mustache");
  return mustache.render(template.text, Object.fromEntries(values), undefined, { escape: asText });
}
